"""What a camera is told about its room."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Tuning:
    """`focus` is an earlier `Frame.focus` from the same camera; with none, the camera focuses once and locks.

    `mains` is the frequency of the room's electricity in Hz, at twice which its lamps flicker.
    """

    focus: float | None = None
    mains: Literal[50, 60] | None = None

    def __post_init__(self) -> None:
        focus = self.focus
        if focus is not None and (type(focus) not in (int, float) or not 0 <= focus <= 1e6):
            raise ValueError(f"focus must be a number from 0 to 1,000,000, not {focus!r:.60}.")
        if self.mains not in (50, 60, None):
            raise ValueError(f"mains must be 50 or 60, not {self.mains!r:.60}.")
