"""Tells hands from the other things that change a picture of the table: pieces, cards, shadows and departures."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Floats

_WRIST = 1.5  # inches: the least width of an arm
_GAP = 0.3  # inches: half the widest gap that is bridged, where skin happens to be as grey as the table
_HAND = 4.0  # inches
_HAND_OUTLINE = 12.0  # inches
_SHARP = 0.1
# How long something may lie still and yet be taken for a hand, in seconds.
_ARM_PATIENCE, _HAND_PATIENCE, _FINGERS_PATIENCE = 12.0, 2.5, 1.5
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Blob:
    """Connected cells of the chart that differ from its background. Its arrays are cut to `area`."""

    area: tuple[slice, slice]
    cells: Floats
    now: Floats
    before: Floats
    step: float
    still_since: float
    edge: Floats  # a band two cells wide, round what the camera sees

    def patience(self, piece_area: float) -> float:
        """How long it may lie still and be taken for a hand: 0 if it is no hand at all."""
        pieces = np.count_nonzero(self.cells) * self.step**2 / piece_area
        reaches_in = np.count_nonzero(self.edge & self.cells) * self.step / 2 > _WRIST
        if pieces < (1.5 if reaches_in else 4) or not self._has_own_outline():
            return 0.0
        if reaches_in:
            return _ARM_PATIENCE if pieces > 4 else _FINGERS_PATIENCE
        # A sleeve as dark as the mat leaves a hand on its own, but it is still thicker than a row of ships.
        depth = cv2.distanceTransform(self.cells.view(np.uint8), cv2.DIST_L2, 3).max() * self.step
        return _HAND_PATIENCE if depth > 0.75 * _WRIST else 0.0

    def with_faint_parts(self, threshold: float) -> Floats:
        """Skin can be nearly as grey as a wooden table, so fainter changes that join a hand are part of it."""
        faint = without_specks((cv2.absdiff(self.now, self.before) > threshold) | self.cells)
        joined = cv2.morphologyEx(faint, cv2.MORPH_CLOSE, _NEIGHBOURS)
        row, column = divmod(int((self.cells & (joined > 0)).argmax()), self.cells.shape[1])
        return np.asarray(
            cv2.floodFill(joined, np.zeros(np.add(joined.shape, 2), np.uint8), (column, row), (2,))[1] == 2
        )

    def _has_own_outline(self) -> bool:
        """A shadow has no sharp outline, and the place that a hand has left has one only in the background."""
        outline = self.cells & ~self.edge & (cv2.erode(self.cells.view(np.uint8), _NEIGHBOURS) == 0)
        now, before = (cv2.morphologyEx(each, cv2.MORPH_GRADIENT, _NEIGHBOURS) for each in (self.now, self.before))
        sharpened = cv2.subtract(now, before)[outline]
        gained, lost = int(np.count_nonzero(sharpened > _SHARP)), int(np.count_nonzero(sharpened < -_SHARP))
        return gained > max(lost, min(0.2 * len(sharpened), _HAND_OUTLINE / self.step))


def without_specks(cells: Floats) -> Floats:
    """The true cells that are part of a 2 x 2 block, as uint8."""
    pair = np.ones((2, 2), np.uint8)
    return cv2.dilate(cv2.erode(cells.view(np.uint8), pair), pair, anchor=(0, 0))


def blobs(changed: Floats, now: Floats, before: Floats, moved_at: Floats, edge: Floats, step: float) -> Iterator[Blob]:
    if not changed.any():
        return
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _NEIGHBOURS, iterations=max(1, round(_GAP / step)))
    for outline in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        # Room for a hand at the end of anything as long as a forearm.
        rim = round(_HAND / step) if max(width, height) * step > _HAND else 2
        left, top = max(x - rim, 0), max(y - rim, 0)
        area = slice(top, y + height + rim), slice(left, x + width + rim)
        cells = cv2.drawContours(np.zeros_like(joined[area]), [outline], 0, (1,), cv2.FILLED, offset=(-left, -top)) > 0
        # Noise stirs a few cells of anything, so the latest of them do not count.
        times = moved_at[area][cells]
        rank = len(times) - 1 - len(times) // 50
        still_since = float(np.partition(times, rank)[rank])
        yield Blob(area, cells, now[area], before[area], step, still_since, edge[area])
