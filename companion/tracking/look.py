"""A thumbnail of one square of the table, which tells in microseconds whether anything there has changed."""

import cv2
import numpy as np

from calibration.arrays import CORNERS, Floats, Picture, homography
from calibration.viewpoint import Viewpoint

_SAMPLES = 24


class Look:
    """`corners` are places at `height`. With a `grain` above 1, that many samples a side are averaged into one."""

    def __init__(self, grey: Picture, viewpoint: Viewpoint, corners: Floats, height: float, grain: int = 1) -> None:
        self._corners, self._height, self._grain = corners, height, grain
        self.aim(viewpoint)
        shades, spread = self._sample(grey)
        self._then = (shades - shades.mean()) / np.float32(spread * len(shades))

    def aim(self, viewpoint: Viewpoint) -> None:
        """Go on watching the same square after the camera has moved."""
        thumbnail = (CORNERS + 1) * _SAMPLES / 2 - 0.5
        self._to_pixels = homography(thumbnail, viewpoint.project(self._corners, self._height))

    def change(self, grey: Picture) -> float:
        """0 if the square looks as it did, however it is lit, and about 1 if it shows something else."""
        shades, spread = self._sample(grey)
        return 1 - float(self._then.dot(shades)) / spread

    def _sample(self, grey: Picture) -> tuple[Floats, float]:
        """The thumbnail's shades, and their standard deviation."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        seen = cv2.warpPerspective(grey, self._to_pixels, (_SAMPLES, _SAMPLES), flags=flags)
        if self._grain > 1:
            seen = cv2.resize(seen, (_SAMPLES // self._grain,) * 2, interpolation=cv2.INTER_AREA)
        return seen.astype(np.float32).ravel(), cv2.meanStdDev(seen)[1].item() + 0.01


class Watch:
    """A marker's look, and how much change counts. It learns to allow for a noisy camera from false alarms."""

    def __init__(self, grey: Picture, viewpoint: Viewpoint, pixels: Floats, height: float, tolerance: float) -> None:
        corners = viewpoint.locate(pixels, height)
        centre = corners.mean(axis=0)
        # A little of the margin, so that the black square's own edge is in view.
        self.look = Look(grey, viewpoint, centre + 1.15 * (corners - centre), height)
        self.tolerance = tolerance

    def unchanged(self, grey: Picture) -> bool:
        return self.look.change(grey) < self.tolerance

    @property
    def looser(self) -> float:
        return min(1.6 * self.tolerance, 0.3)
