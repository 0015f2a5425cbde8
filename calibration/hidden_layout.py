"""A hidden board and its ship strips, as printed. Lengths are in cells, from the grid's south-west corner.

Their markers are negatives: a white square on black. So they are in none of OpenCV's dictionaries, and a table may
use any of those without taking a strip for a ship.
"""

import numpy as np

from calibration.arrays import CORNERS, Floats
from calibration.dictionary import pattern

CELL = 24 / 25.4  # inches: ten fit along Letter paper
CELLS = 10
STRIP_MARKER, ANCHOR_MARKER = 0.75, 4 / 3  # across the white square
ANCHOR_PLACES = ((0.9, -1.25), (9.1, -1.25), (9.1, 11.25), (0.9, 11.25))
BOW = 0.22  # the pale tab at a strip's head, with its name
DOT = 0.09  # the radius of the dot in each cell, by which the camera knows that nothing covers it
BESIDE, BEYOND = 1.75, 3.25  # how far the paper reaches past the grid, with room for a strip's shadow and blur

SOURCE = "DICT_4X4_50"
# Those with the most black beside their border, which look least like a ship's label on a dark mat.
ANCHOR_IDS = ((39, 41, 44, 49), (34, 42, 48, 20))  # for each seat, in the order of the places
STRIP_IDS = (16, 28, 30, 35, 14, 40, 25, 47, 27, 36)


def outline(beside: float = BESIDE, beyond: float = BEYOND) -> Floats:
    """The corners of the grid, widened `beside` to the east and west and `beyond` to the north and south."""
    return np.asarray(CELLS / 2 + CORNERS * (CELLS / 2 + beside, CELLS / 2 + beyond))


def tile(marker: int) -> Floats:
    """The marker and its black margin, 8 x 8 and top row first: 1 is white. A strip's fills one cell."""
    return np.pad(1 - pattern(SOURCE, marker), 1)


def tile_size(marker_size: float) -> float:
    return marker_size * 8 / 6
