"""What stays the same for a whole match: the sea, the slabs that it lies on, the markers and the fleets' size."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.flagstone.compass import Heading, Square
from companion.games.flagstone.options import GRID, LONGEST_SIDE, SPEED_KEYS, read_grid, read_islands
from companion.games.flagstone.sea import Sea
from companion.games.flagstone.slabs import Slabs
from companion.games.game import Setup
from companion.games.refusals import Malformed

SIDES = ("Red", "Blue")
SEATS = (0, 1)
_ZONE_COLUMNS = 2


@dataclass(frozen=True)
class Arena:
    """`bases` holds the base's diameter for each marker that can be a squadron. A `turn_limit` of 0 is none."""

    sea: Sea
    slabs: Slabs
    bases: Mapping[int, float]
    squadrons: int
    ships: int
    turn_limit: int

    @classmethod
    def of(cls, setup: Setup) -> "Arena":
        options = setup.options
        typed = str(options["grid"]).strip()
        grid = read_grid(typed) if typed else setup.grid or GRID
        if grid.columns < 2 * _ZONE_COLUMNS or grid.rows < 2 or max(grid) > LONGEST_SIDE:
            limits = f"from {2 * _ZONE_COLUMNS} x 2 to {LONGEST_SIDE} x {LONGEST_SIDE}"
            raise Malformed(f"A match needs a grid of {limits}, not {grid.columns} x {grid.rows}.")
        speeds = (0, *(int(options[key]) for key in SPEED_KEYS.values()))
        return cls(
            sea=Sea(grid, Heading[str(options["wind"])], speeds, read_islands(grid, str(options["islands"]))),
            slabs=Slabs(setup.area, grid),
            bases={number: base for number, base in setup.bases.items() if number not in setup.tokens},
            squadrons=int(options["squadrons"]),
            ships=int(options["ships"]),
            turn_limit=int(options["turn_limit"]),
        )

    def columns(self, side: int) -> range:
        """Where a side deploys: Red in the west and Blue in the east."""
        first = side * (self.sea.grid.columns - _ZONE_COLUMNS)
        return range(first, first + _ZONE_COLUMNS)

    def zone(self, side: int) -> list[Square]:
        squares = ((column, row) for column in self.columns(side) for row in range(self.sea.grid.rows))
        return [square for square in squares if self.sea.navigable(square)]
