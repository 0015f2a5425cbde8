"""What the tracker says about one frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Pose:
    """The centre of a piece's base in inches, and its heading in degrees clockwise from north.

    `error` is the radius that holds the true position 95 times in 100 or more.
    A piece that is handled or unseen keeps its last resting place. An unseen one is `in_glare` if it has left that
    place and may stand under a projector's light, which must go out before its marker can be read.
    """

    x: float
    y: float
    heading: float
    error: float
    state: Literal["resting", "handled", "unseen"] = "resting"
    square: str | None = None
    in_glare: bool = False


@dataclass(frozen=True)
class PieceEvent:
    """Reported once, when a piece has come to rest and the hand has left it. A removal holds the last place."""

    kind: Literal["appeared", "moved", "removed"]
    id: int
    pose: Pose


@dataclass(frozen=True)
class Sighting:
    """`warnings` are sentences for the players, repeated in every sighting for as long as they hold."""

    pieces: Mapping[int, Pose] = field(default_factory=dict)
    events: tuple[PieceEvent, ...] = ()
    warnings: tuple[str, ...] = ()
    table_found: bool = False
