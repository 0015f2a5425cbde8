"""Names for the two kinds of array that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations do not say which kind of number comes back, so these cannot either.
Floats = NDArray[Any]
Picture = NDArray[Any]


def transform(homography: Floats, points: Floats) -> Floats:
    """Apply a 3 x 3 matrix to points of shape (..., 2)."""
    mapped = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])
