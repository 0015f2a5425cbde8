"""Finds markers with OpenCV's detector, which needs no viewpoint, and from the anchors a first viewpoint."""

from collections.abc import Container, Iterator, Sequence
from functools import cache

import cv2
import numpy as np

from calibration.arrays import Floats, Picture, square
from calibration.dictionary import opencv_dictionary
from calibration.lens import to_rays
from calibration.pattern_fit import Fit
from calibration.table import Lens, Table
from calibration.viewpoint import Viewpoint, shrink

_QUICK_WIDTH = 800  # pixels; anchors are large, so a small copy of the picture usually shows them


def spot_anchors(grey: Picture, table: Table, enough: int = 3) -> list[Fit]:
    """Rough fits, from OpenCV's detector, which tries harder until it has `enough`. Copies of an id are all listed."""
    wanted = {anchor.id for anchor in table.anchors}
    fits: list[Fit] = []
    for picture in _attempts(grey):
        fits += _detect(grey, picture, table.dictionary, wanted, fits)
        if len({fit.id for fit in fits}) >= enough:
            break
    return fits


def spot_pieces(grey: Picture, table: Table, found: Sequence[Fit]) -> list[Fit]:
    """Rough fits of the pieces that OpenCV's detector sees beside those already found."""
    return _detect(grey, shrink(grey, max(grey.shape) / _QUICK_WIDTH / 2), table.dictionary, table.pieces, found)


def first_viewpoint(table: Table, fits: list[Fit], lens: Lens) -> tuple[Viewpoint, float]:
    """The pose that best explains the anchors' corners, and how far it misses them, as an angle."""
    anchors = {anchor.id: anchor for anchor in table.anchors}
    centres = np.array([(anchors[fit.id].x, anchors[fit.id].y) for fit in fits])
    rays = to_rays(lens, np.array([fit.corners for fit in fits]))
    if not np.isfinite(rays).all():  # LAPACK would complain on standard output
        raise np.linalg.LinAlgError("The lens gives no ray for an anchor's corner.")
    headings = np.radians([anchors[fit.id].heading for fit in fits])
    if len(fits) >= 3:
        # An anchor may have been laid any way round, so its corners are placed by how the anchors' centres lie.
        to_table = np.linalg.lstsq(np.column_stack([rays.mean(axis=1), np.ones(len(fits))]), centres, rcond=None)[0]
        headings = np.arctan2(*((rays[:, 0] + rays[:, 1] - rays[:, 2] - rays[:, 3]) @ to_table[:2]).T)
    places = np.concatenate([square(centres[n], headings[n], anchors[fit.id].size) for n, fit in enumerate(fits)])
    points, rays = np.column_stack([places, np.zeros(len(places))]), rays.reshape(-1, 2)
    _, rotation, translation = cv2.solvePnP(points, rays, np.eye(3), np.zeros(5), flags=cv2.SOLVEPNP_SQPNP)
    miss = cv2.projectPoints(points, rotation, translation, np.eye(3), np.zeros(5))[0].reshape(-1, 2) - rays
    return Viewpoint(lens, tuple(rotation.ravel()), tuple(translation.ravel())), float(np.abs(miss).mean())


def _attempts(grey: Picture) -> Iterator[Picture]:
    small = shrink(grey, max(grey.shape) / _QUICK_WIDTH)
    yield small
    yield cv2.createCLAHE(4.0).apply(cv2.GaussianBlur(small, (0, 0), 0.8))
    if small is not grey:
        yield shrink(grey, max(grey.shape) / _QUICK_WIDTH / 2)


def _detect(grey: Picture, copy: Picture, dictionary: str, wanted: Container[int], found: Sequence[Fit]) -> list[Fit]:
    """Markers that are new in a smaller or clearer copy of the picture."""
    quads, ids, _ = _detector(dictionary).detectMarkers(copy)
    ratio = np.array(grey.shape[::-1]) / copy.shape[::-1]
    fits: list[Fit] = []
    for marker, quad in zip(np.ravel(ids if ids is not None else []), quads, strict=True):
        corners = (quad.reshape(4, 2) + 0.5) * ratio - 0.5
        if marker in wanted and not any(_inside(corners.mean(axis=0), fit.corners) for fit in (*found, *fits)):
            fits.append(Fit(int(marker), corners, np.eye(8) * (0.5 * ratio[0]) ** 2))
    return fits


def _inside(point: Floats, corners: Floats) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), (float(point[0]), float(point[1])), False) > 0


@cache
def _detector(dictionary: str) -> cv2.aruco.ArucoDetector:
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    # By default the paper's edge on a dark mat is taken for the marker's, and the marker is lost.
    settings.minMarkerDistanceRate = 0.02
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    return cv2.aruco.ArucoDetector(opencv_dictionary(dictionary), settings)
