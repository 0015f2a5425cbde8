"""A coarse north-up picture of the table over time: where things move, where hands are, and what needs a search."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from calibration.arrays import Floats, Picture
from calibration.survey import reach
from calibration.table import Table
from calibration.viewpoint import Box, Viewpoint, Window, shrink
from companion.tracking.glare import Glare, reach_under, see_through
from companion.tracking.hands import Blob, blobs, without_specks

# sRGB is a power of (level + 14), so in these shades a change of light adds the same to every cell.
SHADES = np.log(np.arange(256, dtype=np.float32) + 14)
_LEAST_CHANGE = 0.1
_FAINT = 6  # grey levels; while all is at rest, a frame with no greater change is not studied
_NEW_LIGHT = 0.1
_DRIFT = 2.0  # seconds in which the background follows changes too faint to notice
_QUIET = 0.08  # seconds without movement before a place is searched
_AT_REST = 0.45  # seconds after which a change that is no hand becomes part of the background
_READING = 0.4  # seconds for which light must stay out, for a marker that was under it to be read and to settle
_MOST_BOXES = 16
_NEIGHBOURS = np.ones((3, 3), np.uint8)

Area = tuple[slice, slice]


class Chart:
    """`shades` is this frame and `background` the table without hands, both with the room's brightness taken out."""

    def __init__(self, table: Table, viewpoint: Viewpoint, grey: Picture, now: float) -> None:
        west, south, east, north = reach(table)
        mounts = set(table.pieces.values())
        step = max(min((m.marker_size for m in mounts), default=1.0) / 3.1, math.hypot(table.width, table.height) / 500)
        self._piece_area = max((0.8 * m.base**2 + 1.8 * m.marker_size**2 for m in mounts), default=2.0)
        self.window = Window.over((west - 1, south - 1, east + 1, north + 1), step)
        self._step, self._now = step, now
        self._aim(viewpoint, grey)
        self._levels, self._studied_at, self._at_rest = self._sample(grey), now, False
        self.shades: Floats = cv2.LUT(self._levels, SHADES)
        self.background, self._settled = self.shades.copy(), self.shades.copy()
        self._moved_at = np.full(self.shades.shape, -np.inf)
        self._hands = np.zeros(self.shades.shape, np.uint8)
        self._stirred = np.zeros(self.shades.shape, bool)
        self._differs = self._stirred.copy()
        self._wanted = self._stirred.copy()
        self._moving = self._stirred.copy()
        self._glare: Glare | None = None
        self._lit = self._stirred.copy()
        self._doubted = self._stirred.copy()  # lit cells in which something may have been set down
        self._reached = self._stirred.copy()  # those of them that were stirred with a hand in view
        self._read_by = -math.inf
        self._was_lit: Floats | None = None
        self._gain = 0.0
        self.threshold = _LEAST_CHANGE
        self._hand_blobs: list[Blob] = []

    def aim(self, viewpoint: Viewpoint, grey: Picture) -> None:
        """Carry on after the camera has moved. The chart is of the table, so what is known stays true."""
        fresh = ~self._in_view
        self._aim(viewpoint, grey)
        fresh |= ~self._in_view
        self.background[fresh] = self._settled[fresh] = SHADES[self._sample(grey)[fresh]] - self._gain
        self._at_rest = False

    def ignore(self, glare: Glare | None) -> None:
        """From the next update on, believe nothing that is seen under this light."""
        if glare is not self._glare:
            self._was_lit = self._lit if self._was_lit is None else self._was_lit | self._lit
            self._lit = glare.cells(self.window) if glare else np.zeros_like(self._lit)
            self._glare, self._at_rest = glare, False

    def update(self, grey: Picture, now: float) -> None:
        self._now, levels = now, self._sample(grey)
        if (
            self._at_rest
            and cv2.countNonZero(cv2.threshold(cv2.absdiff(levels, self._levels), _FAINT, 1, cv2.THRESH_BINARY)[1]) < 4
        ):
            return
        elapsed, self._levels, self._studied_at = now - self._studied_at, levels, now
        shades: Floats = cv2.LUT(levels, SHADES)
        probes = self._unlit_probes if self._glare else self._probes
        gain = _median(shades.take(probes) - self.background.take(probes))
        shades -= gain
        np.copyto(shades, self.background, where=~self._in_view)
        self._take_back_unlit(shades)
        if self._glare:
            see_through(shades, self.background, self._lit)
        noise = _median(np.abs(shades.take(probes) - self.shades.take(probes)))
        self.shades, self.threshold = shades, _LEAST_CHANGE + min(4 * noise, _LEAST_CHANGE * 2)
        self._differs = cv2.absdiff(shades, self.background) > self.threshold
        if abs(gain - self._gain) > _NEW_LIGHT or self._differs.take(probes).mean() > 0.5:
            self._start_afresh()
        self._gain = gain
        moving = self._moving = cv2.absdiff(shades, self._settled) > self.threshold
        np.copyto(self._moved_at, now, where=moving)
        np.copyto(self._settled, shades, where=moving)
        self._stirred |= moving
        self._find_hands()
        if self._glare:
            # A piece can be set down under the light unnoticed, but not without a stir beside it.
            stirred = self._lit & (cv2.dilate(without_specks(moving), _NEIGHBOURS, iterations=2) > 0)
            self._wanted |= stirred
            self._doubted |= stirred
            self._reached |= stirred & self.has_hands
        calm = ~self._differs & (self._hands == 0)
        cv2.accumulateWeighted(shades, self.background, min(1.0, elapsed / _DRIFT), calm.view(np.uint8))
        self._at_rest = bool(calm.all()) and not moving.any()

    def cells(self, discs: Iterable[tuple[Floats, float]]) -> Floats:
        """The cells under some discs, each a place and a radius, in the form that the questions below take."""
        numbers = []
        for place, radius in discs:
            (rows, columns), distances = self.around(place, radius)
            y, x = np.nonzero(distances <= radius)
            numbers.append((y + rows.start) * self.window.size[0] + x + columns.start)
        return np.asarray(np.unique(np.concatenate(numbers)))

    @property
    def has_hands(self) -> bool:
        return bool(self._hand_blobs)

    def hand_on(self, cells: Floats) -> bool:
        return bool(self._hand_blobs and np.count_nonzero(self._hands.take(cells)))

    def hand_has_moved_since(self, time: float) -> bool:
        """Whether a hand is in view that may have done something since then."""
        return any(blob.still_since >= time for blob in self._hand_blobs)

    def has_moved(self, cells: Floats) -> bool:
        """Whether any of the cells changed in this frame."""
        return bool(np.count_nonzero(self._moving.take(cells)))

    def still_since(self, cells: Floats) -> float:
        """When the cells last changed, but for one or two that noise may have stirred."""
        times = np.sort(self._moved_at.take(cells))
        return float(times[-3]) if len(times) >= 3 else -math.inf

    def around(self, place: Floats, radius: float) -> tuple[Area, Floats]:
        """The cells near a place, and their distances from it in inches."""
        area = rows, columns = self._square(place, radius)
        x, y = self.window.pixels(place)
        across, down = np.arange(columns.start, columns.stop) - x, np.arange(rows.start, rows.stop) - y
        return area, np.hypot(across, down[:, None]) * self._step

    def in_view(self, area: Area) -> Floats:
        return np.asarray(self._in_view[area] & ~self._lit[area])

    def ask_for_search(self, place: Floats) -> None:
        self._wanted[self._square(place, self._step)] = True

    def awaits_search(self, place: Floats) -> bool:
        return bool(self._wanted[self._square(place, self._step)].any())

    def doubts(self, cells: Floats) -> bool:
        """Whether something may have happened in any of the cells, unseen under the light."""
        return bool(self._doubted.take(cells).any())

    @property
    def stirred_glare(self) -> bool:
        """Whether a hand has been at the light and gone, and what it may have left there has not been looked for."""
        return not self.has_hands and (self._now < self._read_by or bool(self._glare and self._reached.any()))

    def search_under_light(self) -> bool:
        """Ask for a search of wherever light may be hiding a marker, and say whether there is such a place."""
        self._wanted |= self._doubted
        return bool(self._doubted.any())

    def take_searches(self) -> Iterator[Box]:
        """The places that have changed or were asked for, once they are still and no hand is on them."""
        due = self._wanted if self._at_rest else self._wanted | (self._stirred & self._differs)
        if not due.any():
            return
        busy = without_specks(self._moved_at > self._now - _QUIET)
        free = cv2.dilate(cv2.bitwise_or(busy, cv2.dilate(self._hands, _NEIGHBOURS, iterations=2)), _NEIGHBOURS) == 0
        ready = without_specks(due & free)
        ready[self._wanted & free] = 1
        self._stirred &= ~free
        self._wanted &= ~free
        outlines, _ = cv2.findContours(
            cv2.dilate(ready, _NEIGHBOURS, iterations=2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        boxes = [cv2.boundingRect(outline) for outline in outlines]
        for x, y, width, height in boxes if len(boxes) <= _MOST_BOXES else [cv2.boundingRect(ready)]:
            (west, north), (east, south) = self.window.places(np.array([(x - 1, y - 1), (x + width, y + height)]))
            yield west, south, east, north

    def _aim(self, viewpoint: Viewpoint, grey: Picture) -> None:
        self._detail = viewpoint.pixels_per_inch(self.window.places(np.array(self.window.size) / 2)) * self._step
        # Half as small again: a chart that aliases would flicker with every tremor of the camera.
        source = shrink(grey, 1.4 * self._detail)
        self._maps = viewpoint.maps(self.window, source)
        in_view = cv2.remap(np.full_like(source, 255), *self._maps, cv2.INTER_LINEAR) == 255
        self._in_view = np.asarray(in_view)
        inner = cv2.erode(in_view.view(np.uint8), _NEIGHBOURS, iterations=2, borderValue=(0,))
        self._edge = in_view & (inner == 0)
        cells = np.flatnonzero(in_view) if in_view.any() else np.zeros(1, int)
        self._probes = cells[:: len(cells) // 997 + 1]

    def _sample(self, grey: Picture) -> Picture:
        return cv2.remap(shrink(grey, 1.4 * self._detail), *self._maps, cv2.INTER_LINEAR)

    @property
    def _unlit_probes(self) -> Floats:
        unlit = self._probes[~self._lit.take(self._probes)]
        return unlit if len(unlit) else self._probes

    def _take_back_unlit(self, shades: Floats) -> None:
        """What lay under the light was only guessed. Believe what is there now, and search it if it is news."""
        if self._was_lit is not None:
            clear, self._was_lit = self._was_lit & ~self._lit & (self._hands == 0), None
            self._wanted |= without_specks(clear & (cv2.absdiff(shades, self.background) > self.threshold)) > 0
            self.background[clear] = self._settled[clear] = shades[clear]
            if (self._reached & ~self._lit).any():
                self._read_by = self._now + _READING
            self._doubted &= self._lit
            self._reached &= self._lit

    def _start_afresh(self) -> None:
        """The light or the whole table has changed, so comparing with the past says nothing about hands."""
        clear = self._hands == 0
        self._wanted |= self._differs & clear
        self.background[clear] = self.shades[clear]
        self._differs &= ~clear

    def _find_hands(self) -> None:
        self._hands[:] = 0
        self._hand_blobs = []
        changed, at_rest = without_specks(self._differs), []
        for blob in blobs(changed, self.shades, self.background, self._moved_at, self._edge, self._step):
            patience = blob.patience(self._piece_area)
            if self._now - blob.still_since > (patience or _AT_REST):
                at_rest.append(blob)
            elif patience:
                self._hands[blob.area] |= blob.with_faint_parts(self.threshold / 2)
                self._hand_blobs.append(blob)
        if self._glare and self._hand_blobs:
            self._hands = reach_under(self._hands, self._lit | self._differs, self._step)
            at_rest = [blob for blob in at_rest if not self._hands[blob.area][blob.cells].all()]
        for blob in at_rest:
            self._wanted[blob.area] |= blob.cells & self._stirred[blob.area]
            np.copyto(self.background[blob.area], self.shades[blob.area], where=blob.cells)
        if not self._differs.any():
            return
        # Specks, and the fringes of what has been taken in, are too thin to be blobs.
        np.copyto(
            self.background,
            self.shades,
            where=self._differs & (self._moved_at < self._now - _AT_REST) & (self._hands == 0),
        )

    def _square(self, place: Floats, radius: float) -> Area:
        (x, y), cells = self.window.pixels(place), radius / self._step
        width, height = self.window.size
        return _span(y, cells, height), _span(x, cells, width)


def _median(values: Floats) -> float:
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def _span(centre: float, radius: float, length: int) -> slice:
    return slice(min(max(round(centre - radius), 0), length), max(min(round(centre + radius) + 1, length), 0))
