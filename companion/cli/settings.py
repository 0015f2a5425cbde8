"""settings.toml in the data folder: the placement tolerance and the dice box's pins."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from calibration.lengths import to_inches
from companion.games.words import listed
from companion.referee.miniatures import Tolerance
from hardware import BoxPins


@dataclass(frozen=True)
class Settings:
    """`pins` is None for a table with no dice box."""

    tolerance: Tolerance
    pins: BoxPins | None


def load_settings(data: Path) -> Settings:
    path = data / "settings.toml"
    try:
        values = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        _check_keys(values, "the file", ["tolerance", "box"])
        return Settings(_tolerance(values.get("tolerance", {})), _pins(values.get("box", {})))
    except (OSError, ValueError) as error:
        raise click.ClickException(f"{path}: {error}") from None


def _check_keys(section: object, name: str, known: list[str]) -> None:
    if not isinstance(section, dict):
        raise ValueError(f"{name} must be a section.")
    for key in section:
        if key not in known:
            raise ValueError(f"{name} has no setting {key!r}; it has {listed(known)}.")


def _tolerance(section: dict[str, Any]) -> Tolerance:
    _check_keys(section, "[tolerance]", ["distance", "angle"])
    usual = Tolerance()
    try:
        distance = to_inches(section.get("distance", usual.distance), "in")
    except ValueError as error:
        raise ValueError(f"distance in [tolerance] {error}.") from None
    angle = section.get("angle", usual.angle)
    if not 0.02 <= distance <= 1:
        raise ValueError("distance in [tolerance] must be from 0.02 in to 1 in.")
    if type(angle) not in (int, float) or not 1 <= angle <= 45:
        raise ValueError("angle in [tolerance] must be from 1 to 45 degrees.")
    return Tolerance(distance, angle)


def _pins(section: dict[str, Any]) -> BoxPins | None:
    _check_keys(section, "[box]", ["fitted", *(field.name for field in fields(BoxPins))])
    fitted = section.pop("fitted", True)
    if not isinstance(fitted, bool):
        raise ValueError("fitted in [box] must be true or false.")
    if section.get("buzzer") is False:
        section["buzzer"] = None
    return BoxPins(**section) if fitted else None
