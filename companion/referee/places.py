"""Whether a miniature stands where the rules have it."""

from dataclasses import dataclass

from companion.games.board import Piece, Stance
from companion.games.geometry import Point, swing

# Degrees. A turn of more than this is no sleeve's doing.
_TURNED = 30.0
# Degrees past its berth's leeway that a piece may point, once the players have said which heading it has.
_ASKEW = 15.0


@dataclass(frozen=True)
class Tolerance:
    """How far a hand may slip unremarked, in inches and degrees."""

    distance: float = 0.125
    angle: float = 5.0


def ruling(piece: Piece) -> object:
    """What must change for a miniature to have to move."""
    return piece.berth or (piece.at, None if piece.turns_freely else piece.heading)


def could_be_a_knock(piece: Piece | None, heading: float) -> bool:
    """Leaving a berth is always meant, and so is a clear turn where headings count."""
    return piece is None or not (piece.berth or (not piece.turns_freely and swing(heading, piece.heading) > _TURNED))


class Places:
    """A miniature that is excused counts as in place where it stands, until its ruling changes."""

    def __init__(self, tolerance: Tolerance) -> None:
        self._tolerance = tolerance
        self._excused: dict[int, tuple[object, Stance]] = {}

    def excuse(self, piece: Piece, stands: Stance) -> bool:
        """False if it is too far from its berth for anyone to have meant that one."""
        if piece.berth and not piece.berth.grown(piece.base / 2, _ASKEW).holds(*stands):
            return False
        self._excused[piece.id] = ruling(piece), stands if piece.berth else Stance(stands.at, piece.heading)
        return True

    def in_place(self, piece: Piece, stands: Stance) -> bool:
        excused_for, place = self._excused.get(piece.id, (None, stands))
        return self.as_ruled(piece, *stands) or (excused_for == ruling(piece) and self._near(piece, place, *stands))

    def as_ruled(self, piece: Piece, at: Point, heading: float | None) -> bool:
        """With no heading a piece in its berth may be about to turn, so it is not."""
        if piece.berth:
            return heading is not None and piece.berth.holds(at, heading)
        return self._near(piece, Stance(piece.at, piece.heading), at, heading)

    def _near(self, piece: Piece, place: Stance, at: Point, heading: float | None) -> bool:
        points_right = piece.turns_freely or heading is None or swing(heading, place.heading) <= self._tolerance.angle
        return points_right and at.distance(place.at) <= self._tolerance.distance
