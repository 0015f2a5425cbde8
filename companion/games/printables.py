"""What the games ask the print kit to make."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.geometry import Grid

MOST_OBJECTIVES = 4


@dataclass(frozen=True)
class Token:
    """A piece that is not a ship. `colour` is #rrggbb, and light enough to write on in black."""

    piece: int
    name: str
    colour: str = "#e9ecf2"


@dataclass(frozen=True)
class HiddenBoard:
    """A 10 x 10 board that `seat` keeps behind a screen, with a strip for each of its `ships`, as (name, cells).

    The camera reads it into that seat's worksheets. `colour` is light, like a token's.
    """

    seat: int
    side: str
    colour: str
    ships: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Template:
    """A band whose centre line is `length` inches long, and turns evenly through `turn` degrees."""

    name: str
    length: float
    turn: float
    width: float
    colour: str


@dataclass(frozen=True)
class Form:
    """A page of ruled rows to write in. Its `columns` are (heading, share of the width)."""

    title: str
    note: str
    columns: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class GridSheet:
    """A play area of named squares."""

    grid: Grid


Printable = Token | HiddenBoard | Template | Form | GridSheet


def objectives(spare: Sequence[int]) -> tuple[Token, ...]:
    """For any game or scenario, on the lowest of the markers that are kept for tokens."""
    lowest = sorted(spare)[:MOST_OBJECTIVES]
    return tuple(Token(piece, f"Objective {number}") for number, piece in enumerate(lowest, 1))
