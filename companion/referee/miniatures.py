"""Where the miniatures stand, against where the rules have them. The ruled place stays the truth."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from calibration.table import Table
from companion.games.board import Piece
from companion.games.decisions import Placement
from companion.games.geometry import Point, swing
from companion.referee import footprints
from companion.tracking.sighting import PieceEvent, Pose, Sighting

# Inches. Nearer than this to its ruled place, a stray piece was knocked or is being put back; further, it was played.
_DELIBERATE = 1.0


@dataclass(frozen=True)
class Tolerance:
    """How far a hand may slip unremarked, in inches and degrees."""

    distance: float = 0.125
    angle: float = 5.0


@dataclass(frozen=True, eq=False)
class SetDown:
    """A placement that nothing has been committed for yet."""

    placement: Placement
    by_hand: bool = False
    first_sight: bool = False


class Miniatures:
    """`trail` is what has been set down since the last commit, oldest first."""

    def __init__(self, table: Table, tolerance: Tolerance, pieces: Iterable[Piece]) -> None:
        self.trail: list[SetDown] = []
        self.poses: Mapping[int, Pose] = {}
        self.pieces = {piece.id: piece for piece in pieces}
        # Pieces that the rules moved before any hand did: a stand-in's, or one placed on the page.
        self.sent: set[int] = set()
        self._table = table
        self._tolerance = tolerance
        # A piece that stands off its ruled place for a good reason: piece -> (ruled place, where it stands).
        self._excused: dict[int, tuple[Point, Point]] = {}
        self._retired = self._lost()

    def see(self, sighting: Sighting, settled: Collection[SetDown] = (), guided: Collection[int] = ()) -> None:
        """`settled` placements belong to turns that play has passed; `guided` pieces are wanted back in place."""
        self.poses = sighting.pieces
        for event in sighting.events:
            self._retired |= {event.id} & self._lost()
            self._forget(event.id, keep=settled)
            if event.kind == "removed":
                self.trail.append(SetDown(Placement(event.id, None)))
            elif self._in_place(event.id, event.pose) or (event.id in guided and self._excuse(event.id)):
                self._forget(event.id)
                self.sent.discard(event.id)
            elif not self._nudged(event) and not (event.id in guided and self._near(event.id, _place(event.pose))):
                self.trail.append(SetDown(self.placement(event.id, event.pose), first_sight=event.kind == "appeared"))
                self.sent.discard(event.id)
        # After a restart, the neighbour whose tab is in the way may come into sight later.
        self.trail = [each for each in self.trail if not (each.first_sight and self._excuse(each.placement.piece))]

    def take_stock(self, poses: Mapping[int, Pose]) -> None:
        """Treat what is on the table as just set down."""
        events = tuple(PieceEvent("appeared", piece, pose) for piece, pose in poses.items())
        self.see(Sighting(poses, events))

    def place(self, piece: int, at: Point | None, settled: Collection[SetDown]) -> None:
        """Set a piece down from the page: at a point, or else where the camera sees it."""
        self._forget(piece, keep=settled)
        if at is None:
            self.trail.append(SetDown(self.placement(piece, self.poses[piece])))
        elif piece in self.pieces and at.distance(self.pieces[piece].at) <= self._tolerance.distance:
            self._forget(piece)
        else:
            self.trail.append(SetDown(Placement(piece, at, tolerance=self._tolerance.distance), by_hand=True))

    def cancel(self, piece: int) -> None:
        self._forget(piece)

    def placement(self, piece: int, pose: Pose) -> Placement:
        slip = self._tolerance.distance
        against = footprints.touching(self._table, piece, pose, self.poses, slip)
        return Placement(piece, _place(pose), pose.heading, pose.error, slip, against)

    def committed(
        self,
        pieces: Iterable[Piece],
        used: Collection[SetDown],
        legal: Collection[SetDown],
        ignored: Collection[SetDown],
    ) -> None:
        """The rules have moved on. What was `legal` and not `used` stays in the trail, as does a piece played early."""
        before, self.pieces = self.pieces, {piece.id: piece for piece in pieces}
        self.sent |= {n for n, piece in self.pieces.items() if n not in before or before[n].at != piece.at}
        for set_down in used:
            piece, at = set_down.placement.piece, set_down.placement.at
            if at and piece in self.pieces and not set_down.by_hand:
                self._excused[piece] = (self.pieces[piece].at, at)
                self.sent.discard(piece)
        left = [each for each in self.trail if each not in used and each not in ignored]
        self.trail = [each for each in left if each in legal or self._waits(each)]

    def undone(self, pieces: Iterable[Piece]) -> None:
        self.pieces = {piece.id: piece for piece in pieces}
        self.trail, self.sent = [], set()
        self._retired &= self._lost()

    def retire_wrecks(self) -> None:
        """Each destroyed ship has had its one prompt."""
        self._retired = self._lost()

    def astray(self) -> list[tuple[Piece, Pose]]:
        """The pieces that stand in the wrong place with no placement to account for it."""
        pending = {set_down.placement.piece for set_down in self.trail}
        return [
            (piece, pose)
            for number, piece in self.pieces.items()
            if piece.watched and number not in pending
            if (pose := self.poses.get(number)) and pose.state != "unseen" and not self._in_place(number, pose)
        ]

    def wrecks(self) -> list[Piece]:
        return [self.pieces[number] for number in sorted(self._lost() - self._retired) if number in self.poses]

    def _lost(self) -> set[int]:
        return {number for number, piece in self.pieces.items() if piece.lost}

    def _forget(self, piece: int, keep: Collection[SetDown] = ()) -> None:
        self.trail = [each for each in self.trail if each.placement.piece != piece or each in keep]

    def _waits(self, set_down: SetDown) -> bool:
        piece, at = set_down.placement.piece, set_down.placement.at
        return not set_down.by_hand and at is not None and not self._near(piece, at)

    def _nudged(self, event: PieceEvent) -> bool:
        """Whether the piece is still where an earlier, unpressed turn left it."""
        places = [each.placement.at for each in self.trail if each.placement.piece == event.id]
        return any(at and at.distance(_place(event.pose)) <= self._tolerance.distance for at in places[-1:])

    def _near(self, piece: int, at: Point) -> bool:
        return piece in self.pieces and at.distance(self.pieces[piece].at) <= _DELIBERATE

    def _in_place(self, number: int, pose: Pose) -> bool:
        piece = self.pieces.get(number)
        if piece is None or not (piece.turns_freely or swing(pose.heading, piece.heading) <= self._tolerance.angle):
            return False
        ruled, stands = self._excused.get(number, (None, piece.at))
        places = (piece.at, stands) if ruled == piece.at else (piece.at,)
        return any(_place(pose).distance(place) <= self._tolerance.distance for place in places)

    def _excuse(self, number: int) -> bool:
        """Excuse a piece that is as near to its ruled place as a marker tab lets it come."""
        piece, pose = self.pieces.get(number), self.poses.get(number)
        if piece is None or pose is None:
            return False
        table, slip = self._table, self._tolerance.distance
        ruled = replace(pose, x=piece.at.x, y=piece.at.y)
        in_the_way = footprints.touching(table, piece.id, ruled, self.poses, -slip)
        held_off_by = in_the_way & footprints.touching(table, piece.id, pose, self.poses, slip)
        reach = max(footprints.overhang(table.pieces[each]) for each in (piece.id, *held_off_by))
        if not held_off_by or _place(pose).distance(piece.at) > reach + slip:
            return False
        self._excused[piece.id] = (piece.at, _place(pose))
        return True


def _place(pose: Pose) -> Point:
    return Point(pose.x, pose.y)
