"""Follows the pieces from frame to frame."""

import math
from dataclasses import replace

import cv2
import numpy as np

from calibration.arrays import Floats, Picture
from calibration.dictionary import opencv_dictionary
from calibration.lens import camera_matrix, resized, typical_lens
from calibration.table import Table
from calibration.viewpoint import Viewpoint
from companion.tracking.sighting import PieceEvent, Pose, Sighting


class Tracker:
    """Give it every frame that there is time for; it says what has changed on the table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.viewpoint: Viewpoint | None = None
        settings = cv2.aruco.DetectorParameters()
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        settings.minMarkerDistanceRate = 0.03
        self._detector = cv2.aruco.ArucoDetector(opencv_dictionary(table.dictionary), settings)
        self._pieces: dict[int, Pose] = {}
        self._latest: dict[int, tuple[Pose, float]] = {}

    def update(self, grey: Picture, seconds: float) -> Sighting:
        corners, ids, _ = self._detector.detectMarkers(grey)
        found = {} if ids is None else {int(i): c.reshape(4, 2) for i, c in zip(ids.ravel(), corners, strict=True)}
        self.viewpoint = self.viewpoint or self._find_table(found, (grey.shape[1], grey.shape[0]))
        if self.viewpoint is None:
            return Sighting(warnings=("The camera cannot see the anchors.",))
        events = []
        for marker in found.keys() & self._table.pieces.keys():
            mount = self._table.pieces[marker]
            square = self.viewpoint.locate(found[marker], mount.marker_height)
            bow = square[0] + square[1] - square[2] - square[3]
            bow /= np.linalg.norm(bow)
            x, y = square.mean(axis=0) - mount.marker_offset @ np.array([(bow[1], -bow[0]), bow])
            pose = Pose(float(x), float(y), math.degrees(math.atan2(*bow)) % 360, 0.05)
            if marker not in self._latest or _differ(self._latest[marker][0], pose):
                self._latest[marker] = (pose, seconds)
            old = self._pieces.get(marker)
            if seconds - self._latest[marker][1] >= 0.3 and (old is None or _differ(old, pose)):
                self._pieces[marker] = pose
                events.append(PieceEvent("moved" if old else "appeared", marker, pose))
        pieces = {i: pose if i in found else replace(pose, state="unseen") for i, pose in self._pieces.items()}
        return Sighting(pieces, tuple(events), (), table_found=True)

    def _find_table(self, found: dict[int, Floats], size: tuple[int, int]) -> Viewpoint | None:
        anchors = [anchor for anchor in self._table.anchors if anchor.id in found]
        if len(anchors) < 4:
            return None
        lens = resized(self._table.lens, size) if self._table.lens else typical_lens(size)
        places = np.array([(anchor.x, anchor.y, 0.0) for anchor in anchors])
        pixels = np.array([found[anchor.id].mean(axis=0) for anchor in anchors], np.float64)
        _, rotation, translation = cv2.solvePnP(places, pixels, camera_matrix(lens), np.array(lens.distortion))
        return Viewpoint(lens, tuple(rotation.ravel()), tuple(translation.ravel()))


def _differ(a: Pose, b: Pose) -> bool:
    return math.hypot(a.x - b.x, a.y - b.y) > 0.1 or abs((a.heading - b.heading + 180) % 360 - 180) > 5
