"""The games' data as plain JSON values, for the page. The log has its own fixed form in `records`."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from companion.games.board import Boxes, Stance
from companion.games.geometry import Area, Grid

_Converter = Callable[[Any], Any]
_AS_THEY_ARE = frozenset({type(None), bool, int, str})
# A view holds thousands of values, so what to do with each is worked out once for its type.
_converters: dict[type, _Converter] = {}


def plain(value: object) -> Any:
    kind = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind not in _converters:
        _converters[kind] = _converter(kind)
    return _converters[kind](value)


def _converter(kind: type) -> _Converter:
    if issubclass(kind, float):
        return lambda number: round(number, 4)
    if issubclass(kind, Area | Boxes | Grid | Stance):
        return lambda named: plain(named._asdict())
    if issubclass(kind, tuple | list):
        return lambda items: [plain(item) for item in items]
    if issubclass(kind, Mapping):
        return lambda mapping: {key: plain(item) for key, item in mapping.items()}
    if issubclass(kind, Fraction):
        return lambda fraction: [fraction.numerator, fraction.denominator]
    if is_dataclass(kind):
        names = [field.name for field in fields(kind) if field.name != "secret_to"]
        return lambda record: {name: plain(getattr(record, name)) for name in names}
    return lambda value: value
