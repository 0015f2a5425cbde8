"""The demo's hidden boards, and the strips that lie on them."""

from collections.abc import Sequence

from calibration import Table
from companion.games.board import Piece
from companion.games.geometry import Point
from companion.games.printables import HiddenBoard
from companion.games.refusals import Malformed
from companion.referee.position import Position
from companion.simulator.paper import Paper, Sheet, Strip


class FleetBoards:
    """Those of one match, if its game has any. The players sit at the table's short ends, facing each other."""

    def __init__(self, table: Table, position: Position | None = None) -> None:
        printables = position.game.printables(()) if position else ()
        self._sheets = {
            each.seat: Sheet(
                each.seat, Point(table.width * (0.26 + 0.48 * each.seat), table.height / 2), 90 + 180 * each.seat
            )
            for each in printables
            if isinstance(each, HiddenBoard)
        }
        self._strips: dict[int, list[Strip]] = {}
        self._copied: dict[int, list[Piece]] = {}

    @property
    def papers(self) -> tuple[Paper, ...]:
        return (*self._sheets.values(), *(strip for fleet in self._strips.values() for strip in fleet))

    def lay(self, seat: int, ships: Sequence[tuple[int, tuple[float, float], float]]) -> None:
        """Each ship is (length, centre in cells, heading), and the capital ship is first."""
        if (sheet := self._sheets.get(seat)) is None:
            raise Malformed(f"Seat {seat} has no hidden board on the table.")
        self._strips[seat] = [
            sheet.strip(number, length, Point(*at), heading) for number, (length, at, heading) in enumerate(ships)
        ]

    def copy_fleets(self, position: Position) -> None:
        """Lay each person's strips as their worksheet first suggests, and from then on as the rules move the fleet."""
        for pane in position.board.panes:
            if (seat := pane.side) is None or seat not in self._sheets or seat in position.stand_ins:
                continue
            hulls = [piece for piece in position.board.pieces if piece.side == seat]
            hulls = hulls or self._copied.get(seat) or _suggested(position, seat)
            if hulls != self._copied.get(seat):
                self._copied[seat], (west, south) = hulls, pane.corner
                self._strips[seat] = [
                    self._sheets[seat].strip(
                        int(hull.badge or 0),
                        round(hull.length),
                        Point(hull.at.x - west, hull.at.y - south),
                        hull.heading,
                    )
                    for hull in hulls
                ]


def _suggested(position: Position, seat: int) -> list[Piece]:
    names = [prompt.worksheet for prompt in position.agenda_of(seat).prompts if prompt.worksheet]
    return list(position.worksheet(names[0], None, None, seat)[0].ghosts) if names else []
