"""The one place where the camera's frames become JPEGs, so that none leaves with a hidden board in it."""

import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

import cv2

from calibration import Table, Viewpoint, straighten
from calibration.arrays import Picture
from calibration.pictures import to_jpeg
from companion.referee.board_mask import BoardMask
from hardware import Frame

_INTERVAL = 0.1  # the fewest seconds between two pictures of one kind
_WHOLE_SIZE = 1600  # pixels along the longer side


class Jpeg(NamedTuple):
    number: int
    content: bytes


class Pictures:
    """Each is made on demand, and once however many pages ask."""

    def __init__(self, mask: BoardMask) -> None:
        self._mask = mask
        self._lock = threading.Lock()
        self._made: dict[Hashable, tuple[float, Jpeg]] = {}
        self._count = 0

    def play_area(self, frame: Frame, viewpoint: Viewpoint, table: Table, size: int) -> Jpeg:
        """North up, and `size` pixels along its longer side."""
        width = round(size * min(1.0, table.width / table.height))
        return self._jpeg(size, frame, lambda colour: straighten(colour, viewpoint, table, width))

    def whole(self, frame: Frame) -> Jpeg:
        """All that the camera sees, the room included."""

        def shrunk(colour: Picture) -> Picture:
            ratio = min(1.0, _WHOLE_SIZE / max(colour.shape))
            return cv2.resize(colour, [max(1, round(side * ratio)) for side in colour.shape[1::-1]])

        return self._jpeg("whole", frame, shrunk)

    def masked_grey(self, frame: Frame) -> Picture:
        """For whatever is drawn over the whole picture, such as rings round glare."""
        return self._mask.cover(frame).over(frame.grey, frame)

    def _jpeg(self, kind: Hashable, frame: Frame, shape: Callable[[Picture], Picture]) -> Jpeg:
        with self._lock:
            if kind not in self._made or abs(frame.seconds - self._made[kind][0]) >= _INTERVAL:
                cover = self._mask.cover(frame)
                # Masked first: resampling and JPEG's blocks would each smear a board across the mask's edge.
                picture = shape(cover.over(frame.colour(), frame))
                cover.explain(picture)
                self._count += 1
                self._made[kind] = frame.seconds, Jpeg(self._count, to_jpeg(picture))
            return self._made[kind][1]
