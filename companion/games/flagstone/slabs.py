"""Between the grid and the table: squares to inches, and headings to degrees. Slabs need not be square."""

import math
from dataclasses import dataclass

from companion.games.board import Berth, Stance
from companion.games.flagstone.compass import Heading, Square
from companion.games.geometry import Area, Grid, Point, square_name, swing, turn_to

# Degrees. A bow this near to halfway between two headings might mean either.
_WAVER = 5.0


@dataclass(frozen=True)
class Slabs:
    area: Area
    grid: Grid

    @property
    def width(self) -> float:
        return self.area.width / self.grid.columns

    @property
    def height(self) -> float:
        return self.area.height / self.grid.rows

    @property
    def size(self) -> float:
        """The shorter side."""
        return min(self.width, self.height)

    def point(self, square: Square, east: float = 0.0, north: float = 0.0) -> Point:
        """The centre of a square, or so many slabs' lengths from it."""
        return Point((square[0] + 0.5 + east) * self.width, (square[1] + 0.5 + north) * self.height)

    def outline(self, square: Square) -> tuple[Point, ...]:
        return tuple(self.point(square, *corner) for corner in ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)))

    def degrees(self, eighths: float) -> float:
        """The bearing on the table, on which a diagonal runs from corner to corner."""
        angle = eighths * math.pi / 4
        return round(math.degrees(math.atan2(self.width * math.sin(angle), self.height * math.cos(angle))), 9) % 360

    def stance(self, square: Square, heading: Heading) -> Stance:
        return Stance(self.point(square), self.degrees(heading))

    def berth(self, square: Square, heading: Heading) -> Berth:
        """Every stance that reads as this square and heading."""
        port, starboard = self.degrees(heading - 0.5), self.degrees(heading + 0.5)
        leeway = swing(port, starboard) / 2
        south_west, _, north_east, _ = self.outline(square)
        middle = (port + turn_to(port, starboard) / 2) % 360
        return Berth(f"{square_name(*square)}, facing {heading.name}", south_west, north_east, middle, leeway)

    def square(self, at: Point) -> Square:
        """It may lie off the grid."""
        # Clamped first, so that no place is too far away to divide.
        x, y = (min(max(place, -side), 2 * side) for place, side in zip(at, self.area, strict=True))
        return math.floor(x / self.width), math.floor(y / self.height)

    def heading(self, degrees: float) -> Heading:
        angle = math.radians(degrees % 360)
        return Heading(round(math.atan2(math.sin(angle) / self.width, math.cos(angle) / self.height) * 4 / math.pi) % 8)

    def squares_meant(self, at: Point, margin: float) -> list[Square]:
        """The square under a point, then any whose line lies within `margin` of it."""
        margin = min(margin, self.size / 8)
        near = (Point(at.x + east, at.y + north) for east in (0, -margin, margin) for north in (0, -margin, margin))
        return list(dict.fromkeys(map(self.square, near)))

    def headings_meant(self, degrees: float) -> list[Heading]:
        """The nearest heading, then the other if the bow points between two."""
        return list(dict.fromkeys(self.heading(degrees + waver) for waver in (0, -_WAVER, _WAVER)))
