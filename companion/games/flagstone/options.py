"""What the set-up offers, and the reading of the options that are typed."""

import re

from companion.games.flagstone.compass import HEADING_NAMES, Square
from companion.games.geometry import Grid, square_name
from companion.games.options import Option
from companion.games.refusals import Malformed

GRID = Grid(12, 8)
LONGEST_SIDE = 100
# Squares in line, for each eighth of a turn off the wind.
SPEEDS = (0, 1, 2, 3, 2)
FEWEST_SQUADRONS, MOST_SQUADRONS = 3, 5
FEWEST_SHIPS, MOST_SHIPS = 3, 4

SPEED_KEYS = {off: f"speed_{45 * off}" for off in (1, 2, 3, 4)}
_SPEED_NOTE = "Squares a turn, in line. The designer's diagram is lost."

OPTIONS: tuple[Option, ...] = (
    Option("squadrons", "Squadrons a side", "count", 3, least=FEWEST_SQUADRONS, most=MOST_SQUADRONS),
    Option("ships", "Ships in a squadron", "pick", MOST_SHIPS, values=(FEWEST_SHIPS, MOST_SHIPS)),
    Option("wind", "Wind from", "pick", "N", "It holds for the whole match.", values=HEADING_NAMES),
    Option("grid", "Grid", "text", "", "Columns x rows. Blank for the table's own, or else 12x8.", most=20, ours=True),
    Option("islands", "Islands", "text", "", "Squares that cannot be entered, such as F4, G5.", most=5000),
    Option(
        "turn_limit", "Turn limit", "count", 0, "0 for none. Then the side with more ships wins.", most=999, ours=True
    ),
    *(
        Option(
            key, f"Speed at {45 * off}° off the wind", "count", SPEEDS[off], _SPEED_NOTE * (off == 1), most=6, ours=True
        )
        for off, key in SPEED_KEYS.items()
    ),
)


def read_grid(text: str) -> Grid:
    sides = re.fullmatch(r"([0-9]{1,9})\s*(?:x|×|\*|by)\s*([0-9]{1,9})", text.strip().lower())
    if sides is None:
        raise Malformed(f"The grid must be columns x rows, such as 12x8, not {text!r}.")
    grid = Grid(int(sides[1]), int(sides[2]))
    if min(grid) < 1 or max(grid) > LONGEST_SIDE:
        raise Malformed(f"A grid has from 1 to {LONGEST_SIDE} squares each way, not {grid.columns} x {grid.rows}.")
    return grid


def read_square(grid: Grid, name: str) -> Square:
    square = grid.find(name)
    if square is None:
        last = square_name(grid.columns - 1, grid.rows - 1)
        raise Malformed(f"There is no square {name[:20]!r}: this grid runs from A1 to {last}.")
    return square


def read_islands(grid: Grid, text: str) -> frozenset[Square]:
    names = re.findall(r"[A-Za-z]{1,2} [0-9]+\b|[^\s,;]+", text)
    try:
        return frozenset(read_square(grid, name) for name in names)
    except Malformed as error:
        raise Malformed(f"The islands cannot be read. {error}") from None
