"""What the tracker says about one frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Pose:
    """The centre of a piece's base in inches, and its heading in degrees clockwise from north.

    `error` is the radius that holds the true position 95 times in 100 or more.
    A piece that is handled or unseen keeps its last resting place.
    """

    x: float
    y: float
    heading: float
    error: float
    state: Literal["resting", "handled", "unseen"] = "resting"
    square: str | None = None


@dataclass(frozen=True)
class PieceEvent:
    """Reported once, when a piece has come to rest and the hand has left it. A removal holds the last place."""

    kind: Literal["appeared", "moved", "removed"]
    id: int
    pose: Pose


@dataclass(frozen=True)
class Sighting:
    """`warnings` are sentences for the players, repeated in every sighting for as long as they hold.

    A marker under a projector's light may be unreadable until it goes out. `lost_in_glare` says that a known piece
    may stand there, and `stirred_glare` that a hand has been there and gone, and may have left a new one.
    """

    pieces: Mapping[int, Pose] = field(default_factory=dict)
    events: tuple[PieceEvent, ...] = ()
    warnings: tuple[str, ...] = ()
    table_found: bool = False
    lost_in_glare: bool = False
    stirred_glare: bool = False
