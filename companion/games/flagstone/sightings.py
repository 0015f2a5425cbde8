"""The squares and headings that a miniature may mean, as it stands on the table."""

from dataclasses import dataclass

from companion.games.decisions import Placement
from companion.games.flagstone import signals
from companion.games.flagstone.arena import Arena
from companion.games.flagstone.compass import HEADINGS, Heading, Square
from companion.games.geometry import Point
from companion.games.words import listed

Stances = list[tuple[Square, Heading]]


@dataclass(frozen=True)
class Sighting:
    """The likeliest square and heading come first. A placement by hand may have no heading."""

    squares: list[Square]
    headings: list[Heading]

    @classmethod
    def of(cls, arena: Arena, placement: Placement, at: Point) -> "Sighting":
        slabs = arena.slabs
        if placement.heading is None:
            return cls([slabs.square(at)], [])
        # A base straddles a line that runs through its middle half.
        margin = max(arena.bases[placement.piece] / 4, placement.error + placement.tolerance)
        return cls(slabs.squares_meant(at, margin), slabs.headings_meant(placement.heading))

    def doubt(self, stances: Stances) -> str:
        """A question to follow its name, given the legal readings. Empty if the likeliest is the only one."""
        doubts = []
        if any(square != self.squares[0] for square, _ in stances):
            doubts.append("straddles a line")
        if self.headings[1:] and any(heading is not self.headings[0] for _, heading in stances):
            doubts.append(f"points between {listed([heading.name for heading in self.headings])}")
        return f"{listed(doubts)}: {'which is' if stances[1:] else 'is this'} meant?" if doubts else ""

    def telling(self, stances: Stances, square: Square, heading: Heading) -> tuple[str, ...]:
        """What the box must show to tell this reading from the others."""
        code: tuple[str, ...] = ()
        if any(other != square for other, _ in stances):
            code += (signals.SIDE_OF_LINE, signals.compass(self._side(square)))
        if [heading] != self.headings[:1] or any(other is not heading for _, other in stances):
            code += (signals.compass(heading),)
        return code

    def _side(self, square: Square) -> Heading:
        """Which way a square lies from the line or the corner that the miniature stands on."""
        spans = zip(square, zip(*self.squares, strict=True), strict=True)
        step = tuple((place > min(span)) - (place < max(span)) for place, span in spans)
        return next(heading for heading in HEADINGS if heading.step == step)
