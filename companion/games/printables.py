"""What the games ask the print kit to make."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_OBJECTIVES = 4


@dataclass(frozen=True)
class Token:
    """A piece that is not a ship. `colour` is #rrggbb, and light enough to write on in black."""

    piece: int
    name: str
    colour: str = "#e9ecf2"


Printable = Token


def objectives(spare: Sequence[int]) -> tuple[Token, ...]:
    """For any game or scenario, on the lowest of the markers that are kept for tokens."""
    lowest = sorted(spare)[:MOST_OBJECTIVES]
    return tuple(Token(piece, f"Objective {number}") for number, piece in enumerate(lowest, 1))
