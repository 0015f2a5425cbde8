"""The match on the table, kept in step with its miniatures."""

import math
from collections.abc import Collection, Mapping, Sequence

from calibration.table import Table
from companion.games.dice import Dice, GivenDice
from companion.games.geometry import Point
from companion.games.refusals import Malformed
from companion.matches.match import Match, Step
from companion.matches.records import Entry, Source
from companion.referee.agenda import Agenda
from companion.referee.commands import Stale
from companion.referee.miniatures import Miniatures, SetDown, Tolerance
from companion.referee.reading import after_proposal
from companion.referee.snapshot import Position
from companion.tracking.sighting import Pose, Sighting


class LiveMatch:
    """A match that was begun on a table of another size is played by hand, as the camera's inches are not its own."""

    def __init__(self, match: Match, table: Table, tolerance: Tolerance) -> None:
        self.match = match
        self.tracked = math.dist(match.header.setup.area, (table.width, table.height)) <= tolerance.distance
        self._board = match.game.board(match.state)
        self._miniatures = Miniatures(table, tolerance, self._board.pieces)
        self.agenda = Agenda(match, self._miniatures)

    @property
    def position(self) -> Position:
        match, sent = self.match, frozenset(self._miniatures.sent)
        return Position(match.id, match.game, self._board, self.agenda, match.stand_ins, sent)

    @property
    def in_hand(self) -> int | None:
        """A piece that may move now and has a hand on it."""
        poses = self._miniatures.poses
        movable = (piece for prompt in self.agenda.prompts for piece in prompt.decision.movable)
        return next((piece for piece in movable if piece in poses and poses[piece].state == "handled"), None)

    def take_stock(self, poses: Mapping[int, Pose], play_on: bool) -> None:
        """Look at the table as it stands. Unless `play_on`, stray pieces are guided to their places."""
        if self.tracked and play_on:
            self._miniatures.take_stock(poses)
        elif self.tracked:
            self._miniatures.poses = poses
            self._miniatures.sent = set(self._miniatures.pieces)
        self._review()

    def see(self, sighting: Sighting) -> None:
        if self.tracked:
            self._miniatures.see(sighting, self.agenda.reading.line.set_downs, self.agenda.guided)
            self._review()

    def place(self, piece: int, at: Point | None) -> None:
        if piece not in self.match.header.setup.bases:
            raise Malformed(f"This table has no marker {piece}.")
        if at is None and piece not in self._miniatures.poses:
            raise Stale(f"The camera does not see marker {piece}.")
        self._miniatures.place(piece, at, self.agenda.reading.line.set_downs)
        self._review()

    def cancel(self, piece: int) -> None:
        self._miniatures.cancel(piece)
        self._review()

    def choose(self, choice: str, dice: Dice, by: Source) -> list[Entry]:
        offer = self.agenda.find(choice)
        if offer is None:
            raise Stale("That choice has gone: the table has changed since it was offered.")
        return self.commit(offer.steps, dice, by, offer.uses)

    def commit(self, steps: Sequence[Step], dice: Dice, by: Source, uses: Collection[SetDown] = ()) -> list[Entry]:
        entries = self.match.commit(steps, dice, by)
        if by != "stand-in":
            self._miniatures.retire_wrecks()
        self._board = self.match.game.board(self.match.state)
        reading = self.agenda.reading
        self._miniatures.committed(self._board.pieces, uses, reading.accepted, reading.ignored)
        self._review()
        return entries

    def undo(self, by: Source) -> list[Entry]:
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
        if reading.proposal and reading.proposal.immediate and (line := after_proposal(self.match, reading)):
            by: Source = "page" if line.set_downs[-1].by_hand else "camera"
            self.commit(line.steps, GivenDice(), by, line.set_downs)
