"""The match on the table, kept in step with its miniatures."""

import math
from collections.abc import Collection, Mapping, Sequence

from calibration.table import Table
from companion.games.dice import Dice, GivenDice
from companion.games.geometry import Point
from companion.games.refusals import Malformed, Refusal
from companion.matches.match import Match, Step
from companion.matches.records import Entry, Source
from companion.referee.agenda import Agenda
from companion.referee.commands import Stale
from companion.referee.miniatures import Miniatures, SetDown, Tolerance, Wanted
from companion.referee.snapshot import Position
from companion.tracking.sighting import PieceEvent, Pose, Sighting


class LiveMatch:
    """A match that was begun on a table of another size is played by hand, as the camera's inches are not its own.

    Where a piece is first seen is never a move: one that is off its place is guided there, as `strays` says.
    """

    def __init__(self, match: Match, table: Table, tolerance: Tolerance, strays: Wanted = "put-back") -> None:
        self.match = match
        self.tracked = math.dist(match.header.setup.area, (table.width, table.height)) <= tolerance.distance
        self._board = match.game.board(match.state)
        self._miniatures = Miniatures(table, tolerance, self._board.pieces, strays)
        self.agenda = Agenda(match, self._miniatures)

    @property
    def position(self) -> Position:
        sent = frozenset(piece for piece, why in self._miniatures.wanted.items() if why == "sent")
        return Position(self.match.id, self.match.game, self._board, self.agenda, self.match.stand_ins, sent)

    @property
    def in_hand(self) -> int | None:
        """A piece with a hand on it that may move now, or will once the waiting proposal is taken."""
        poses, after = self._miniatures.poses, self.agenda.reading.after
        handled = [piece for piece, pose in poses.items() if pose.state == "handled"]
        decisions = [prompt.decision for prompt in self.agenda.prompts]
        if handled and after:
            decisions += [
                each for each in self.match.game.decisions(after.state) if each.seat not in self.match.stand_ins
            ]
        return next((piece for decision in decisions for piece in decision.movable if piece in handled), None)

    def take_stock(self, poses: Mapping[int, Pose], enlist: bool) -> None:
        """Look at the table as it stands. With `enlist`, what is on it counts as just set down."""
        events = (PieceEvent("appeared", piece, pose) for piece, pose in poses.items() if enlist)
        self.see(Sighting(poses, tuple(events)))

    def see(self, sighting: Sighting) -> None:
        if self.tracked:
            self._miniatures.see(sighting, self.agenda.reading.verdicts)
            self._review()

    def place(self, piece: int, at: Point | None) -> None:
        if piece not in self.match.header.setup.bases:
            raise Malformed(f"This table has no marker {piece}.")
        if at is None and piece not in self._miniatures.poses:
            raise Stale(f"The camera does not see marker {piece}.")
        self._miniatures.place(piece, at, self.agenda.reading.verdicts)
        self._review()

    def cancel(self, piece: int) -> None:
        self._miniatures.cancel(piece, self.agenda.reading.verdicts)
        self._review()

    def choose(self, choice: str, dice: Dice, by: Source) -> list[Entry]:
        offer = self.agenda.find(choice)
        if offer is None:
            raise Stale("That choice has gone: the table has changed since it was offered.")
        return self.commit(offer.steps, dice, by, offer.uses)

    def commit(self, steps: Sequence[Step], dice: Dice, by: Source, uses: Collection[SetDown] = ()) -> list[Entry]:
        entries = self.match.commit(steps, dice, by)
        if by != "stand-in":
            self._miniatures.stop_prompting()
        self._board = self.match.game.board(self.match.state)
        self._miniatures.committed(self._board.pieces, uses, self.agenda.reading.verdicts)
        self._review()
        return entries

    def undo(self, by: Source) -> list[Entry]:
        if self.agenda.reading.proposal:
            raise Refusal("undo", "A move is waiting. Cancel that first.")
        entries = self.match.undo(by)
        self._board = self.match.game.board(self.match.state)
        self._miniatures.undone(self._board.pieces)
        self._review()
        return entries

    def hand_over(self, seat: int, to_stand_in: bool) -> list[Entry]:
        entries = self.match.hand_over(seat, to_stand_in)
        self._review()
        return entries

    def _review(self) -> None:
        self.agenda = Agenda(self.match, self._miniatures)
        reading = self.agenda.reading
        if reading.proposal and reading.proposal.immediate and (line := reading.after):
            by: Source = "page" if line.set_downs[-1].by_hand else "camera"
            self.commit(line.steps, GivenDice(), by, line.set_downs)
