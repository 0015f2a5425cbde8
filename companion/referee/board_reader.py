"""Tells the referee how each seat has laid its strips, while a match with hidden boards is being played."""

import math
from collections.abc import Sequence

from calibration.arrays import Picture
from calibration.hidden_strips import read_strips
from companion.games.geometry import Point, swing
from companion.games.printables import HiddenBoard
from companion.games.worksheets import Laid
from companion.referee.board_mask import BoardMask, Cover
from companion.referee.board_search import stirred, thumbnail
from companion.referee.position import Position
from companion.referee.service import Service
from hardware import Frame

_INTERVAL, _REST = 0.4, 15.0  # seconds between readings; and between them once they agree and nothing stirs
_SHIFT, _SWING = 0.12, 6.0  # cells and degrees, within which a strip has not moved

_Reading = tuple[Laid, ...] | None


class BoardReader:
    """For the camera's thread. A reading counts once the next agrees with it, and the last one stands meanwhile."""

    def __init__(self, mask: BoardMask, service: Service) -> None:
        self._mask, self._service = mask, service
        self._read_at = self._looked_at = -math.inf
        self._readings: dict[int, _Reading] = {}
        self._settled: tuple[int, Picture] | None = None

    def look(self, frame: Frame) -> None:
        if abs(frame.seconds - self._looked_at) < _INTERVAL:
            return
        self._looked_at, position = frame.seconds, self._service.snapshot.position
        if position is None or not (seats := _seats(position)):
            self._readings, self._settled = {}, None
            return
        small = thumbnail(frame)
        resting = self._settled and self._settled[0] == position.match and not stirred(self._settled[1], small).any()
        if resting and seats == self._readings.keys() and abs(frame.seconds - self._read_at) < _REST:
            return
        cover, before = self._mask.cover(frame), self._readings
        self._read_at, self._readings = frame.seconds, {seat: _read(frame, cover, seat) for seat in seats}
        steady = {
            seat: laid for seat, laid in self._readings.items() if laid is not None and _agree(laid, before.get(seat))
        }
        # A board that has been covered for two readings stays so until something stirs.
        covered = {
            seat for seat in before.keys() & cover.boards.keys() if before[seat] is self._readings.get(seat) is None
        }
        self._settled = (position.match, small) if steady.keys() | covered == seats else None
        for seat, laid in steady.items():
            if not _agree(laid, position.laid.get(seat, ())):
                self._service.see_board(seat, laid)


def _seats(position: Position) -> set[int]:
    """Between their turns too, so that a worksheet never opens on an old reading."""
    printables = position.game.printables(()) if position.agenda.prompts else ()
    return {each.seat for each in printables if isinstance(each, HiddenBoard)} - position.stand_ins


def _read(frame: Frame, cover: Cover, seat: int) -> _Reading:
    """A board that has been put away has no strips. One that is covered has no reading."""
    if seat not in cover.boards:
        return None if seat in cover.lost else ()
    if (strips := read_strips(frame.grey, cover.boards[seat])) is None:
        return None
    return tuple(
        Laid(each.number, Point(round(each.x, 2), round(each.y, 2)), round(each.heading) % 360) for each in strips
    )


def _agree(laid: Sequence[Laid], other: _Reading) -> bool:
    return (
        other is not None
        and len(laid) == len(other)
        and all(
            any(
                a.strip == b.strip and a.at.distance(b.at) < _SHIFT and swing(a.heading, b.heading) < _SWING
                for b in other
            )
            for a in laid
        )
    )
