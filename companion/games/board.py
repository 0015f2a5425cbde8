"""What there is to draw, as data. The page styles a shape by its `role` and knows no game."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from companion.games.geometry import Area, Grid, Point, swing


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


@dataclass(frozen=True)
class Mark:
    """A sign `size` across that `role` picks, such as a peg or an arrow. A `caption` is its label alone."""

    role: str
    at: Point
    size: float
    label: str = ""
    side: int | None = None
    secret_to: int | None = None
    heading: float = 0.0
    kind: Literal["mark"] = field(default="mark", init=False)


Shape = Ring | Line | Region | Mark


class Stance(NamedTuple):
    at: Point
    heading: float


class Boxes(NamedTuple):
    """A row of tick boxes. Of the `filled` ones, the last `fresh` stand out."""

    filled: int
    total: int
    fresh: int = 0


@dataclass(frozen=True)
class Berth:
    """Where a piece on a grid counts as in place: anywhere in a rectangle, within `leeway` degrees of `heading`."""

    name: str
    south_west: Point
    north_east: Point
    heading: float
    leeway: float

    def covers(self, at: Point) -> bool:
        return self.south_west.x <= at.x <= self.north_east.x and self.south_west.y <= at.y <= self.north_east.y

    def holds(self, at: Point, heading: float) -> bool:
        return self.covers(at) and swing(heading, self.heading) <= self.leeway

    def grown(self, by: float, degrees: float) -> "Berth":
        (west, south), (east, north) = self.south_west, self.north_east
        corners = Point(west - by, south - by), Point(east + by, north + by)
        return Berth(self.name, *corners, self.heading, self.leeway + degrees)


@dataclass(frozen=True)
class Piece:
    """A miniature or a token where the rules have it. `id` is its marker's number.

    The referee asks for a `lost` piece to be lifted off, and holds a `watched` one to its place, or to its `berth`.
    One with a `length` is a hull, that long and `base` wide. `badge` is a few characters to draw beside it.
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
    berth: Berth | None = None
    length: float = 0.0
    badge: str = ""


@dataclass(frozen=True)
class Side:
    """`facing` is the heading of someone who looks across the table from this side's edge."""

    name: str
    facing: float
    summary: str


@dataclass(frozen=True)
class Row:
    """A line of a card. `heading` draws an arrow; a `current` row stands out, and a `spent` one is struck through."""

    label: str
    text: str = ""
    boxes: Boxes | None = None
    heading: float | None = None
    side: int | None = None
    piece: int | None = None
    current: bool = False
    spent: bool = False


@dataclass(frozen=True)
class Card:
    """A roster, a counter or a list. A `pinned` one is always in sight; one about a `piece` opens with that piece."""

    title: str
    rows: tuple[Row, ...]
    side: int | None = None
    piece: int | None = None
    pinned: bool = False
    secret_to: int | None = None


@dataclass(frozen=True)
class Pane:
    """A chart that is not the table: a window of `size` on the board's plane, from its south-west `corner`."""

    title: str
    corner: Point
    size: Area
    grid: Grid | None = None
    side: int | None = None


@dataclass(frozen=True)
class Voyage:
    """How a piece came to its place, in even steps of time. The page plays a board's voyages together."""

    piece: int
    stances: tuple[Stance, ...]
    secret_to: int | None = None


@dataclass(frozen=True)
class Strength:
    """What a side has left, for the report's chart. `unit` is plural, such as "ships"."""

    side: int
    left: float
    unit: str
    secret_to: int | None = None


@dataclass(frozen=True)
class Board:
    """`unit` is the game's own measure, if it has one, as (plural name, inches).

    A board with `panes` is not on the table at all, so it has no picture and its pieces have no markers.
    """

    stage: str
    sides: tuple[Side, ...]
    pieces: tuple[Piece, ...]
    shapes: tuple[Shape, ...]
    unit: tuple[str, float] | None = None
    grid: Grid | None = None
    panes: tuple[Pane, ...] = ()
    cards: tuple[Card, ...] = ()
    voyages: tuple[Voyage, ...] = ()
    strengths: tuple[Strength, ...] = ()


@dataclass(frozen=True)
class Odds:
    outcome: str
    chance: Fraction


@dataclass(frozen=True)
class Target:
    """It has no `distance` in a game that counts squares."""

    id: int
    name: str
    distance: float | None
    note: str
    odds: tuple[Odds, ...]
    secret_to: int | None = None


@dataclass(frozen=True)
class Guide:
    """What one piece can reach and hit."""

    sentence: str
    shapes: tuple[Shape, ...] = ()
    targets: tuple[Target, ...] = ()
