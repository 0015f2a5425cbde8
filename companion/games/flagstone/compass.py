"""Squares and the eight headings. Both are reckoned on the grid, whatever the shape of its slabs."""

from enum import IntEnum

# (column, row), from zero in the south-west.
Square = tuple[int, int]

_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_WORDS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Heading(IntEnum):
    """Eighths of a turn, clockwise from north."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7

    @property
    def step(self) -> Square:
        return _STEPS[self]

    @property
    def orthogonal(self) -> bool:
        return self % 2 == 0

    @property
    def word(self) -> str:
        return _WORDS[self]

    def turned(self, eighths: int) -> "Heading":
        """To starboard; below zero, to port."""
        return HEADINGS[(self + eighths) % 8]

    def off(self, other: "Heading") -> int:
        """The smaller angle between the two, in eighths of a turn."""
        return min((self - other) % 8, (other - self) % 8)

    def ahead(self, square: Square) -> Square:
        east, north = _STEPS[self]
        return square[0] + east, square[1] + north


HEADINGS = tuple(Heading)
HEADING_NAMES = tuple(heading.name for heading in Heading)
