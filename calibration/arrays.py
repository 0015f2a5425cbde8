"""The two kinds of array that pass between modules, and the geometry of a square."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations do not say which kind of number comes back, so these cannot either.
Floats = NDArray[Any]
Picture = NDArray[Any]

CORNERS = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])
"""A marker's corners as (right, down), clockwise from the top left."""


def transform(homography: Floats, points: Floats) -> Floats:
    """Apply a 3 x 3 matrix to points of shape (..., 2)."""
    flat = np.ascontiguousarray(points, np.float64).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, homography).reshape(points.shape)


def homography(source: Floats, target: Floats) -> Floats:
    """The matrix that takes four points to four others."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def square(centre: Floats, heading: float, size: float) -> Floats:
    """The corners on the table of a marker whose top edge faces `heading`, in radians clockwise from north."""
    sin, cos = np.sin(heading), np.cos(heading)
    return np.asarray(centre + CORNERS @ np.array([(cos, -sin), (-sin, -cos)]) * size / 2)


def inverse(matrix: Floats) -> Floats:
    """Of one matrix or a stack. numpy's own wakes OpenBLAS's threads, which then spin on every core for 0.1 s."""
    if matrix.ndim > 2:
        return np.array([inverse(each) for each in matrix])
    regular, inverted = cv2.invert(np.asarray(matrix, np.float64))
    if not regular:
        raise np.linalg.LinAlgError("Singular matrix")
    return inverted
