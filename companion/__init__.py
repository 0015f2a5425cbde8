"""Table Companion: a referee for miniature games on a real table."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Tracker"]

if TYPE_CHECKING:
    from companion.tracking.tracker import Tracker
else:

    def __getattr__(name: str) -> type:
        # Loaded on demand, so that importing a game does not load OpenCV.
        if name == "Tracker":
            return import_module("companion.tracking.tracker").Tracker
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
