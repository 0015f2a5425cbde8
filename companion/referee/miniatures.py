"""Where the miniatures stand, against where the rules have them. The ruled place stays the truth."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from calibration.table import Table
from companion.games.board import Piece, Stance
from companion.games.decisions import Placement
from companion.games.geometry import Point
from companion.referee.footprints import against_base, held_off, place_of, stance_of
from companion.referee.places import Places, Tolerance, could_be_a_knock, ruling
from companion.tracking.sighting import PieceEvent, Pose, Sighting

# Inches. A shift of less than this may be a sleeve's doing.
_KNOCK = 0.5
# Inches. A piece that is wanted at a place, and lands this near to it, was aimed at it.
_AIMED = 1.0
_LONGEST_WALK = 12  # places

# The rules moved it first; or it has strayed; or it was a wreck, and may have been lifted off.
Wanted = Literal["sent", "put-back", "revived"]


@dataclass(frozen=True, eq=False)
class SetDown:
    """A placement that nothing has been committed for yet."""

    placement: Placement
    by_hand: bool = False

    @property
    def piece(self) -> int:
        return self.placement.piece


@dataclass(frozen=True)
class Verdicts:
    """What was made of the trail: turns that play has passed, the proposal, and the rest by their kind of fault."""

    settled: tuple[SetDown, ...] = ()
    proposed: tuple[SetDown, ...] = ()
    illegal: tuple[SetDown, ...] = ()
    out_of_turn: tuple[SetDown, ...] = ()


class Miniatures:
    """A piece that is off its ruled place is in one of three states.

    It is in the `trail` of what has been set down since the last commit, oldest first, where it may be a move.
    Or it is `wanted` back at its place. Or it is excused, and counts as being there.
    """

    def __init__(self, table: Table, tolerance: Tolerance, pieces: Iterable[Piece], why: Wanted) -> None:
        """Every piece is wanted, for the reason `why`, until it is seen in its place."""
        self.pieces = {piece.id: piece for piece in pieces}
        self.poses: Mapping[int, Pose] = {}
        self.trail: list[SetDown] = []
        self.wanted: dict[int, Wanted] = dict.fromkeys(self.pieces, why)
        self._table = table
        self._tolerance = tolerance
        self._places = Places(tolerance)
        self._errands: set[int] = set()  # what the rules last sent on or destroyed
        self._prompted_wrecks = self._lost()
        self._packed: set[int] = set()  # not seen since the match came back to the table
        self._sought: set[int] = set()  # what was asked for because of that, until all of it is in place

    def unpack(self) -> None:
        """The match was begun earlier, so its miniatures may be back in their box."""
        self._packed = {number for number, piece in self.pieces.items() if piece.watched and not piece.lost}

    def see(self, sighting: Sighting, verdicts: Verdicts) -> None:
        self.poses = sighting.pieces
        for event in sighting.events:
            self._prompted_wrecks |= {event.id} & self._lost()
            if any(each.piece == event.id for each in verdicts.out_of_turn):
                self.wanted.setdefault(event.id, "sent" if self.was_sent(event.id) else "put-back")
            if event.kind != "removed" and self._counts_as_in_place(event.id, event.pose):
                self._forget(event.id)
            else:
                self._replace(event.id, self._meaning(event, verdicts), verdicts)
        self._tick_off()
        self._packed -= self.poses.keys()
        if sighting.table_found:
            self._sought |= self._packed
        if self._sought.isdisjoint(self.wanted):
            self._sought = set()

    def place(self, piece: int, at: Point | None, heading: float | None, verdicts: Verdicts) -> None:
        """Set a piece down from the page: at a point, or else where the camera sees it."""
        if at is None:
            self._replace(piece, SetDown(self.placement(piece, self.poses[piece])), verdicts)
        elif piece in self.pieces and self._places.as_ruled(self.pieces[piece], at, heading):
            self.cancel(piece, Verdicts())
        else:
            placement = Placement(piece, at, heading, tolerance=self._tolerance.distance)
            self._replace(piece, SetDown(placement, by_hand=True), verdicts)

    def cancel(self, piece: int, verdicts: Verdicts) -> None:
        """Forget the piece's latest placement."""
        waiting = [each for each in self.trail if each.piece == piece and each not in verdicts.settled]
        self._forget(piece, keep=verdicts.settled if waiting else ())
        self._want([piece], "put-back")

    def placement(self, piece: int, pose: Pose) -> Placement:
        slip = self._tolerance.distance
        against = against_base(self._table, piece, pose, self.poses, slip)
        return Placement(piece, place_of(pose), pose.heading, pose.error, slip, against)

    def committed(self, pieces: Iterable[Piece], used: Collection[SetDown], verdicts: Verdicts) -> None:
        """The rules have moved on. A legal placement that was not used keeps waiting, as does a move made early."""
        self._rule(pieces, "sent")
        for set_down in used:
            if set_down.piece in self.pieces and not set_down.by_hand:
                self._forgive(self.pieces[set_down.piece], set_down.placement)
        faults = [each for each in (*verdicts.illegal, *verdicts.out_of_turn) if each not in used]
        early = [each for each in faults if not (each.by_hand or each.placement.slight)]
        waiting = {*verdicts.settled, *verdicts.proposed, *early} - set(used)
        self.trail = [each for each in self.trail if each in waiting]
        self._want([each.piece for each in faults if each not in early], "put-back")

    def undone(self, pieces: Iterable[Piece]) -> None:
        strayed, self.trail = [each.piece for each in self.trail], []
        self._rule(pieces, "put-back")
        self._want(strayed, "put-back")

    def stop_prompting(self) -> None:
        """A wreck, a ship that has stopped being one, or one that is still packed away, gets one prompt."""
        self._packed, self._sought = set(), set()
        self._prompted_wrecks = self._lost()
        self.wanted = {piece: "put-back" if why == "revived" else why for piece, why in self.wanted.items()}

    def astray(self) -> list[tuple[Piece, Pose]]:
        """The pieces that stand in the wrong place with no placement to account for it."""
        pending = {each.piece for each in self.trail}
        return [
            (piece, pose)
            for number, piece in self.pieces.items()
            if piece.watched and number not in pending
            if (pose := self.poses.get(number))
            and pose.state != "unseen"
            and not self._places.in_place(piece, stance_of(pose))
        ]

    def missing(self) -> list[Piece]:
        revived = [piece for piece, why in self.wanted.items() if why == "revived"]
        return [self.pieces[piece] for piece in revived if self.poses and piece not in self.poses]

    def packed(self) -> list[Piece]:
        """Those that the camera has looked for, and not seen yet."""
        asked_for = self._packed & self._sought
        return [piece for number, piece in self.pieces.items() if number in asked_for and not piece.lost]

    def wrecks(self) -> list[Piece]:
        return [self.pieces[piece] for piece in sorted(self._lost() - self._prompted_wrecks) if piece in self.poses]

    def was_sent(self, piece: int) -> bool:
        return piece in self._errands

    def done(self) -> list[int]:
        """The pieces that the rules last sent on or destroyed, and that the camera has seen obey."""
        sent = (self._errands | self._sought) - self._lost()
        placed = sent - self.wanted.keys() - {each.piece for each in self.trail}
        lifted = (self._errands & self._lost()) - self.poses.keys()
        return sorted(placed | lifted) if self.poses else []

    def _forgive(self, piece: Piece, placement: Placement) -> None:
        """The slip that a ruling forgave is not asked about again."""
        if placement.at is None:
            return
        if not piece.lost:
            self._errands.discard(piece.id)
        # One that is excused is ticked off at once, unless it has been nudged since.
        excused = self._places.excuse(piece, Stance(placement.at, placement.heading or 0.0))
        self.wanted[piece.id] = "put-back" if excused else "sent"

    def _meaning(self, event: PieceEvent, verdicts: Verdicts) -> SetDown | None:
        """The placement that an event amounts to. A piece on its way to where it is wanted makes none."""
        piece, at = event.id, place_of(event.pose)
        ruled = self.pieces.get(piece)
        berth = ruled.berth if ruled else None
        aimed = berth.covers(at) if berth else self._off_place(piece, at) <= _AIMED
        if piece in self.wanted and (event.kind != "moved" or aimed):
            return None
        if event.kind == "removed":
            return SetDown(Placement(piece, None))
        earlier = [each.placement.at for each in verdicts.settled if each.piece == piece]
        shift = at.distance(earlier[-1]) if earlier and earlier[-1] else self._off_place(piece, at)
        if earlier and shift < _KNOCK:
            return None  # judged once its turn is committed, and it has a ruled place to go back to
        return SetDown(
            replace(
                self.placement(piece, event.pose),
                slight=shift < _KNOCK and could_be_a_knock(ruled, event.pose.heading),
            )
        )

    def _replace(self, piece: int, set_down: SetDown | None, verdicts: Verdicts) -> None:
        """An illegal move that is mended keeps its turn, even if the next player has moved since."""
        mended = next((each for each in verdicts.illegal if each.piece == piece and each in self.trail), None)
        position = self.trail.index(mended) if mended else len(self.trail)
        walked = self._walked(piece, verdicts)
        self._forget(piece, keep=verdicts.settled)
        if set_down:
            set_down = replace(set_down, placement=replace(set_down.placement, via=walked))
            self.trail.insert(position, set_down)
            if not set_down.by_hand:
                self.wanted.pop(piece, None)

    def _walked(self, piece: int, verdicts: Verdicts) -> tuple[Stance, ...]:
        """The legal places where the piece has stood on its way, by the camera."""
        for each in self.trail:
            if each.piece == piece and each not in verdicts.settled:
                at, heading, via = each.placement.at, each.placement.heading, each.placement.via
                if at and heading is not None and each in verdicts.proposed:
                    return (*via, Stance(at, heading))[-_LONGEST_WALK:]
                return via
        return ()

    def _forget(self, piece: int, keep: Collection[SetDown] = ()) -> None:
        self.trail = [each for each in self.trail if each.piece != piece or each in keep]

    def _rule(self, pieces: Iterable[Piece], why: Wanted) -> None:
        outstanding = any(self.wanted.get(piece) == "sent" for piece in self._errands - self._lost())
        before, self.pieces = self.pieces, {piece.id: piece for piece in pieces}
        self.wanted = {piece: reason for piece, reason in self.wanted.items() if piece in self.pieces}
        self._prompted_wrecks &= self._lost()
        self._errands = self._errands & self.pieces.keys() if outstanding else set()
        for number, piece in self.pieces.items():
            earlier = before.get(number)
            moved = earlier is None or ruling(earlier) != ruling(piece)
            if earlier and earlier.lost and not piece.lost:
                self.wanted[number] = "revived"
            elif moved:
                self.wanted[number] = why
            if earlier and ((moved and piece.watched) or (piece.lost and not earlier.lost)):
                self._errands.add(number)

    def _want(self, pieces: Iterable[int], why: Wanted) -> None:
        self.wanted = {piece: why for piece in pieces if piece in self.pieces} | self.wanted
        self._tick_off()

    def _tick_off(self) -> None:
        for piece in list(self.wanted):
            pose = self.poses.get(piece)
            if pose and self._counts_as_in_place(piece, pose):
                del self.wanted[piece]

    def _lost(self) -> set[int]:
        return {number for number, piece in self.pieces.items() if piece.lost}

    def _off_place(self, piece: int, at: Point) -> float:
        return at.distance(self.pieces[piece].at) if piece in self.pieces else float("inf")

    def _counts_as_in_place(self, piece: int, pose: Pose) -> bool:
        """A wanted piece is excused once it is as near to its place as a marker tab lets it come."""
        if (ruled := self.pieces.get(piece)) is None:
            return False
        slip = self._tolerance.distance
        if piece in self.wanted and not ruled.berth and held_off(self._table, piece, pose, ruled.at, self.poses, slip):
            self._places.excuse(ruled, stance_of(pose))
        return self._places.in_place(ruled, stance_of(pose))
