"""Keeps the viewpoint true from frame to frame, by watching the anchors."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from calibration.adjustment import adjust
from calibration.arrays import Picture
from calibration.errors import PictureError
from calibration.lens import lens_for, typical_lens
from calibration.pattern_fit import Fit
from calibration.search import find_markers, read_marker
from calibration.survey import Survey, anchor_kind, anchor_warnings, as_seen, resurvey, with_anchor
from calibration.table import Table
from calibration.viewpoint import Box, Viewpoint
from companion.tracking.look import Watch

_ROUTINE = 5.0  # seconds between exact checks of one anchor, which catch a drift too slight for its look
_RETRY = 0.3  # seconds between attempts to find the table again
_TOLERANCE = 0.012  # the change in an anchor's look that a shift of a fifteenth of a cell makes
_TREMOR, _CALM = 0.035, 1.0  # a camera that only trembles by this much is followed once in so many seconds
_GONE = 0.6  # an anchor whose look has changed more than this is not worth fitting where it was
_DRIFT = 0.2  # pixels
_SHOVE = 2.0  # pixels; an anchor that has moved less than this is not blamed


class Footing:
    """`table` has each anchor where it was last seen, so one that was moved still serves after a knock."""

    def __init__(self, stated: Table, found: Survey, grey: Picture, now: float) -> None:
        self._stated = stated
        self.holds = True
        self._trouble = ""
        self._routine_at = self._retry_at = self._checked_at = now
        self._turn = 0
        self.table, self.adjustment = found.table, found.adjustment
        self._fits: dict[int, Fit] = {}
        self._watches: dict[int, Watch] = {}
        self._adopt(found, grey)

    @property
    def viewpoint(self) -> Viewpoint:
        return self.adjustment.viewpoint

    @property
    def warnings(self) -> list[str]:
        return anchor_warnings(self._stated, self.table, self.adjustment) if self.holds else [self._trouble]

    def update(self, grey: Picture, now: float, pieces_agree: Callable[[], bool]) -> None:
        """`pieces_agree` says whether the pieces still look as they did, for when the anchors are all covered."""
        changes = {marker: watch.look.change(grey) for marker, watch in self._watches.items()}
        self._steady = {marker for marker, change in changes.items() if change < self._watches[marker].tolerance}
        trembling = now < self._checked_at + _CALM and sum(change < _TREMOR for change in changes.values()) >= 2
        if trembling or (len(self._steady) >= 2 and not self._routine_finds_drift(grey, now)):
            self.holds = True
        elif now >= self._retry_at:
            self._checked_at = now
            self._check(grey, now, [marker for marker, change in changes.items() if change < _GONE], pieces_agree)
        else:
            self.holds = bool(self._steady) or pieces_agree()

    def search(self, grey: Picture, box: Box) -> None:
        """Look for the anchors that are not in their places."""
        for anchor in self.table.anchors:
            if anchor.id not in self._steady and len(self._steady) >= 2:
                west, south, east, north = box
                rim = anchor.size / 2
                wider = (west - rim, south - rim, east + rim, north + rim)
                for fit in find_markers(grey, self.viewpoint, anchor_kind(self.table, anchor), wider)[:1]:
                    self._relocate(grey, fit)

    def learn_lens(self, pieces: Sequence[Fit]) -> None:
        """Estimate an uncalibrated lens again, from these markers and the anchors."""
        fits = [*self._fits.values(), *pieces]
        guess = typical_lens(self.viewpoint.lens.image_size)
        self.adjustment = adjust(self.table, self.viewpoint, fits, guess, known=False)
        for watch in self._watches.values():
            watch.look.aim(self.viewpoint)

    def _adopt(self, found: Survey, grey: Picture) -> None:
        self.table, self.adjustment = found.table, found.adjustment
        self._fits = {fit.id: fit for fit in found.anchors}
        self._watches = {fit.id: Watch(grey, self.viewpoint, fit.corners, 0.0, _TOLERANCE) for fit in found.anchors}
        self._steady = set(self._fits)

    def _routine_finds_drift(self, grey: Picture, now: float) -> bool:
        if now < self._routine_at + _ROUTINE:
            return False
        self._routine_at, self._turn = now, self._turn + 1
        marker = list(self._fits)[self._turn % len(self._fits)]
        fit = self._refit(grey, marker)
        if fit and self._shift(fit) <= _DRIFT:
            self._watch_again(grey, fit)
        return fit is not None and self._shift(fit) > _DRIFT

    def _check(self, grey: Picture, now: float, near: list[int], pieces_agree: Callable[[], bool]) -> None:
        fits = [fit for marker in near if (fit := self._refit(grey, marker))]
        same = [fit for fit in fits if self._shift(fit) <= _DRIFT]
        shifted = [fit for fit in fits if fit not in same]
        for fit in same:
            self._watch_again(grey, fit)
        if len(same) >= 2 and (len(shifted) <= 1 or min(map(self._shift, shifted)) > _SHOVE):
            for fit in shifted:
                self._relocate(grey, fit)
            self.holds = True
            return
        size = self.viewpoint.lens.image_size
        try:
            found = resurvey(
                grey, self.table, lens_for(self._stated.lens, size) if self._stated.lens else self.viewpoint.lens
            )
        except PictureError as error:
            self.holds, self._trouble = (bool(same) and not shifted) or pieces_agree(), str(error)
            self._retry_at = now + _RETRY
            return
        # The anchors alone know less about the lens and the mat than the first survey did.
        before, after = self.adjustment, found.adjustment
        after = replace(after, strain=max(before.strain, after.strain), warp=max(before.warp, after.warp))
        self._adopt(replace(found, adjustment=after), grey)
        self.holds = True

    def _refit(self, grey: Picture, marker: int) -> Fit | None:
        fit = read_marker(grey, self.viewpoint, self.table.dictionary, marker, self._fits[marker].corners)
        return fit if fit and fit.id == marker else None

    def _shift(self, fit: Fit) -> float:
        """How many pixels the anchor has moved, beyond doubt."""
        if (old := self._fits.get(fit.id)) is None:
            return math.inf
        doubt = math.sqrt(np.trace(fit.covariance + old.covariance) / 8)
        return float(np.linalg.norm((fit.corners - old.corners).mean(axis=0))) - 1.5 * doubt

    def _watch_again(self, grey: Picture, fit: Fit) -> None:
        if fit.id not in self._steady:
            tolerance = self._watches[fit.id].looser if fit.id in self._watches else _TOLERANCE
            self._watches[fit.id] = Watch(grey, self.viewpoint, fit.corners, 0.0, tolerance)
            self._steady.add(fit.id)

    def _relocate(self, grey: Picture, fit: Fit) -> None:
        if self._shift(fit) > _SHOVE:
            anchor = next(anchor for anchor in self.table.anchors if anchor.id == fit.id)
            seen = as_seen(anchor, self.viewpoint, fit)
            if math.hypot(seen.x - anchor.x, seen.y - anchor.y) > 3 * self.adjustment.tape:
                self.table = with_anchor(self.table, seen)
            self._fits[fit.id] = fit
            self._steady.discard(fit.id)
        self._watch_again(grey, fit)
