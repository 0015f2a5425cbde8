"""The one filter that takes secrets out of live views, history and exports alike."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

# In place of a seat, once a match is over and nothing is secret any more.
EVERY_SEAT = -1


class _Private(Protocol):
    @property
    def secret_to(self) -> int | None: ...


Item = TypeVar("Item", bound=_Private)


def visible(items: Iterable[Item], seat: int | None = None) -> tuple[Item, ...]:
    """What `seat` may see. With no seat, that is what a shared screen may show."""
    return tuple(item for item in items if item.secret_to is None or seat in (item.secret_to, EVERY_SEAT))
