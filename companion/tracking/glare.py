"""Light that a projector throws on the table, which is neither a hand nor a piece."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.arrays import Floats
from calibration.viewpoint import Window

_FRACTION_BITS = 4
_HAND = 6.0  # inches
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_BRIDGE = np.ones((7, 7), np.uint8)  # a little wider than the cells that a line lights


@dataclass(frozen=True, eq=False)
class Glare:
    """Where there may be light: inside `patches`, each a convex outline in inches, and along `lines`.

    While it is `everywhere` the tracker waits. Pass the same object for as long as it holds, as it is drawn only once.
    """

    lines: tuple[Floats, ...] = ()
    patches: tuple[Floats, ...] = ()
    everywhere: bool = False

    def cells(self, window: Window) -> Floats:
        """Which of the window's cells the light may reach, with blur and a slight misalignment."""
        lit = np.zeros(window.size[::-1], np.uint8)
        for outline in (*self.lines, *self.patches):
            cv2.polylines(lit, [_fixed(window, outline)], False, (1,), shift=_FRACTION_BITS)
        for outline in self.patches:
            cv2.fillConvexPoly(lit, _fixed(window, outline), (1,), shift=_FRACTION_BITS)
        return np.asarray(cv2.dilate(lit, _NEIGHBOURS) > 0)


def see_through(shades: Floats, background: Floats, lit: Floats) -> None:
    """Give the lit cells the change that lies on both sides of them, so that a line does not cut a hand in two."""
    change = np.where(lit, np.float32(0), shades - background)
    lighter, darker = (cv2.morphologyEx(np.maximum(each, 0), cv2.MORPH_CLOSE, _BRIDGE) for each in (change, -change))
    np.copyto(shades, background + lighter - darker, where=lit)


def reach_under(hands: Floats, cover: Floats, step: float) -> Floats:
    """The hands, and as much of the `cover` as joins them within a hand's length. Dense light can hide the fingers."""
    allowed = cover.view(np.uint8) | hands
    for _ in range(round(_HAND / step)):
        hands = np.bitwise_and(cv2.dilate(hands, _NEIGHBOURS), allowed)
    return hands


def _fixed(window: Window, places: Floats) -> Floats:
    return np.asarray((window.pixels(places) * 2**_FRACTION_BITS).round(), np.int32)
