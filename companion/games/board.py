"""What there is to draw, as data. The page styles a shape by its `role` and knows no game."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from companion.games.geometry import Point


@dataclass(frozen=True)
class Ring:
    role: str
    at: Point
    radius: float
    label: str = ""
    side: int | None = None
    secret_to: int | None = None
    kind: Literal["ring"] = field(default="ring", init=False)


@dataclass(frozen=True)
class Line:
    role: str
    points: tuple[Point, ...]
    label: str = ""
    side: int | None = None
    secret_to: int | None = None
    kind: Literal["line"] = field(default="line", init=False)


@dataclass(frozen=True)
class Region:
    """Outlines and holes alike are in `rings`, filled by the even-odd rule."""

    role: str
    rings: tuple[tuple[Point, ...], ...]
    label: str = ""
    side: int | None = None
    secret_to: int | None = None
    kind: Literal["region"] = field(default="region", init=False)


Shape = Ring | Line | Region


@dataclass(frozen=True)
class Piece:
    """A miniature or a token where the rules have it. `id` is its marker's number.

    The referee asks for a `lost` piece to be lifted off, and holds a `watched` one to its place.
    """

    id: int
    name: str
    kind: str
    side: int | None
    at: Point
    base: float
    heading: float = 0.0
    condition: str = ""
    carries: str = ""
    turns_freely: bool = True
    watched: bool = True
    lost: bool = False
    secret_to: int | None = None


@dataclass(frozen=True)
class Side:
    """`facing` is the heading of someone who looks across the table from this side's edge."""

    name: str
    facing: float
    summary: str


@dataclass(frozen=True)
class Board:
    """`unit` is the game's own measure, if it has one, as (plural name, inches)."""

    stage: str
    sides: tuple[Side, ...]
    pieces: tuple[Piece, ...]
    shapes: tuple[Shape, ...]
    unit: tuple[str, float] | None = None


@dataclass(frozen=True)
class Odds:
    outcome: str
    chance: Fraction


@dataclass(frozen=True)
class Target:
    id: int
    name: str
    distance: float
    note: str
    odds: tuple[Odds, ...]
    secret_to: int | None = None


@dataclass(frozen=True)
class Guide:
    """What one piece can reach and hit."""

    sentence: str
    shapes: tuple[Shape, ...] = ()
    targets: tuple[Target, ...] = ()
