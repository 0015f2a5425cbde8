"""The one filter that takes secrets out of live views and history alike."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class _Private(Protocol):
    @property
    def secret_to(self) -> int | None: ...


Item = TypeVar("Item", bound=_Private)


def visible(items: Iterable[Item], seat: int | None = None) -> tuple[Item, ...]:
    """What `seat` may see. With no seat, that is what a shared screen may show."""
    return tuple(item for item in items if item.secret_to is None or item.secret_to == seat)
