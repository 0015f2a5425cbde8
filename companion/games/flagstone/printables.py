"""A sea for those who have no patio."""

from companion.games.geometry import Grid
from companion.games.printables import GridSheet

PRINTABLES = (GridSheet(Grid(12, 8)),)
