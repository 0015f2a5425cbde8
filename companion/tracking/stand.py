"""A piece standing at one place, and how to tell afterwards whether it is still there."""

import math
from collections.abc import Iterable

import numpy as np

from calibration.adjustment import Adjustment
from calibration.arrays import Floats, Picture, square
from calibration.reading import Reading
from calibration.table import Mount
from calibration.viewpoint import Viewpoint
from companion.tracking.chart import Chart
from companion.tracking.look import Look, Watch

_LEAST_MOVE = 0.03  # of the base's diameter
_LEAST_TURN = 2.0  # degrees
_LEAST_LIFT = 0.005  # of the camera's height
_GLANCE = 0.55  # seconds between looks at a marker where nothing seems to move
_FINGER = 0.3  # inches around a piece in which a hand counts as on it


class Stand:
    """`visible` is whether the marker looked the same when it was last checked."""

    def __init__(
        self, grey: Picture, chart: Chart, adjustment: Adjustment, mount: Mount, reading: Reading, tolerance: float
    ) -> None:
        self.reading, self.mount, self._adjustment = reading, mount, adjustment
        self.base = np.array([reading.x, reading.y])
        viewpoint, height = adjustment.viewpoint, mount.marker_height
        self.marker_corners = viewpoint.locate(reading.fit.corners, height)
        self.watch = Watch(grey, viewpoint, reading.fit.corners, height, tolerance)
        outline = square(self.base, math.radians(reading.heading), 0.85 * mount.base)
        self._miniature = Look(grey, viewpoint, outline, height, grain=3)
        self.visible = True
        self._surroundings: Floats | None = None
        self.aim(viewpoint, chart)

    def aim(self, viewpoint: Viewpoint, chart: Chart) -> None:
        self.watch.look.aim(viewpoint)
        self._miniature.aim(viewpoint)
        # The chart shows the mat, against which a raised marker seems to lie further out.
        self.marker_on_chart = viewpoint.locate(viewpoint.project(self.reading.marker, self.mount.marker_height))
        self._checked_at = -math.inf
        self._cells = chart.cells(self._discs)
        self._grip = chart.cells((place, radius + _FINGER) for place, radius in self._discs)

    def check(self, grey: Picture, chart: Chart, now: float) -> None:
        if self.visible and now < self._checked_at + _GLANCE and not chart.has_moved(self._cells):
            return
        self._checked_at = now
        was_visible, self.visible = self.visible, self.watch.unchanged(grey)
        if was_visible and not self.visible:
            chart.ask_for_search(self.marker_on_chart)
            self._surroundings = chart.background[chart.around(self.base, self._extent)[0]].copy()

    def touched(self, chart: Chart) -> bool:
        return chart.hand_on(self._grip)

    def still_since(self, chart: Chart) -> float:
        return chart.still_since(self._cells)

    def miniature_is_there(self, grey: Picture, doubt: float = 0.35) -> bool:
        return self._miniature.change(grey) < doubt

    def is_where(self, reading: Reading, adjustment: Adjustment) -> bool:
        """Whether a new reading of the marker differs by less than anyone would call a move."""
        old = self.reading
        doubt = old.noise + reading.noise if adjustment is self._adjustment else old.error + reading.error
        wobble = math.degrees((old.noise + reading.noise) / self.mount.marker_size)
        gap = math.hypot(reading.x - old.x, reading.y - old.y)
        turn = abs(math.remainder(reading.heading - old.heading, 360))
        return gap < _LEAST_MOVE * self.mount.base + doubt and turn < _LEAST_TURN + wobble

    def is_below(self, reading: Reading) -> bool:
        """Whether a new reading shows the marker larger, and so nearer the camera, than when it stood here."""
        doubt = math.hypot(self.reading.scale_noise, reading.scale_noise, 2 * self._adjustment.strain)
        return reading.scale - self.reading.scale > _LEAST_LIFT + 3 * doubt

    def is_hidden(self, grey: Picture, chart: Chart, others: Iterable["Stand"]) -> bool:
        """With the marker out of sight: whether the piece may still be here, under or behind something."""
        near = [other for other in others if other is not self and math.dist(other.base, self.base) < 2 * self._extent]
        covered = any(other.covers(self.marker_on_chart, self.mount.marker_size / 2) for other in near)
        if covered and self._is_token:
            return True
        if any(math.dist(other.base, self.base) < self.mount.base / 2 and not other._is_token for other in near):
            return False  # another ship has its place, and may well look just like it
        if self.miniature_is_there(grey, doubt=0.65 if covered else 0.35):
            return True
        # Light beside the place leaves too little of it to judge by, and is not what hides a piece there.
        return not chart.doubts(self._cells) and not self._is_bare(chart, near)

    def covers(self, places: Floats, rim: float) -> Floats:
        return np.asarray(np.any([np.linalg.norm(places - at, axis=-1) < r + rim for at, r in self._discs], axis=0))

    def _is_bare(self, chart: Chart, near: list["Stand"]) -> bool:
        """Whether the mat around is as it was, and the place itself now looks like more of it."""
        (rows, columns), distances = chart.around(self.base, self._extent)
        if self._surroundings is None or not distances.size:
            return True
        places = chart.window.places(np.moveaxis(np.mgrid[rows, columns][::-1], 0, -1))
        under, in_view = self.covers(places, 0.0), chart.in_view((rows, columns))
        if in_view[under].sum() < 0.7 * under.sum():
            return False
        for other in near:
            in_view = in_view & ~other.covers(places, 0.3 * other.mount.base)
        ring = in_view & ~self.covers(places, 0.3 * self.mount.base) & (distances < self._extent)
        if not (ring.any() and (under & in_view).any()):
            return True
        now, before = chart.shades[rows, columns], self._surroundings[ring]
        ranked, odd = np.sort(before), round(0.03 * len(before))
        low, high = ranked[odd] - chart.threshold, ranked[-1 - odd] + chart.threshold
        foreign = ((now < low) | (now > high))[under & in_view].mean()
        return bool(foreign < 0.3 and (np.abs(now[ring] - before) > chart.threshold).mean() < 0.5)

    @property
    def _is_token(self) -> bool:
        """Flat enough for a ship to stand on."""
        return self.mount.marker_height < 0.1 * self.mount.base and not any(self.mount.marker_offset)

    @property
    def _discs(self) -> tuple[tuple[Floats, float], ...]:
        return (self.base, self.mount.base / 2), (self.marker_on_chart, 0.7 * self.mount.marker_size)

    @property
    def _extent(self) -> float:
        return 1.2 * self.mount.base + math.hypot(*self.mount.marker_offset)
