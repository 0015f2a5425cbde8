"""Which marker a grid of cells shows, if it can be told for certain.

Cells run from 0 (black) to 1 (white), and include the black border and one ring of the white margin.
"""

from functools import cache

import numpy as np

from calibration.arrays import Floats
from calibration.dictionary import codes, opencv_dictionary

# In linear light a shaded white is much nearer black than a glaring black is to white.
_WHITE = 0.38
_RUINED = 0.15  # noise can take a border cell's contrast below _WHITE, but not this far


def likeliest(cells: Floats, dictionary: str) -> tuple[int, int]:
    """The nearest marker, and its quarter turns anticlockwise."""
    inner = np.clip(cells[2:-2, 2:-2].ravel(), 0, 1)
    trust = np.where(beside(damage(cells)), 0.3, 1.0)
    return divmod(int(np.einsum("cb,b->c", codes(dictionary), trust * (1 - 2 * inner)).argmin()), 4)


def certain(cells: Floats, dictionary: str) -> tuple[int, int] | None:
    """The only marker, and its quarter turns, that the cells can be.

    Whatever covers a marker crosses its border first. Cells beside such damage count for nothing, so a half-hidden
    marker is left out and never taken for another.
    """
    damaged = damage(cells)
    if scattered(damaged) > 1 or scattered(damage(cells, _RUINED)) > allowance(dictionary):
        return None
    wrong = ((codes(dictionary) > 0.5) != (cells[2:-2, 2:-2].ravel() > _WHITE))[:, ~beside(damaged)].sum(axis=1)
    best, second = np.argsort(wrong)[:2]
    if wrong[best] > allowance(dictionary) or wrong[second] <= 2 * wrong[best]:
        return None
    return divmod(int(best), 4)


def allowance(dictionary: str) -> int:
    """How many cells may be wrong: half of what the dictionary could correct, which is none in DICT_4X4_100."""
    return opencv_dictionary(dictionary).maxCorrectionBits // 2


def damage(cells: Floats, contrast: float = _WHITE) -> Floats:
    """For each cell round the border, whether it fails to be black beside a white margin. Takes stacks too."""
    border, margins, _ = _ring(cells.shape[-1])
    flat = cells.reshape(*cells.shape[:-2], cells.shape[-1] ** 2)
    return np.asarray(np.minimum(flat[..., margins].min(axis=-1), 1) - np.abs(flat[..., border]) < contrast)


def scattered(damaged: Floats) -> Floats:
    """How many damaged cells are left over when one wing or shadow, no wider than a side, explains all that it can."""
    around = damaged.shape[-1]
    arcs = (np.arange(around)[:, None] + np.arange(around // 4 + 2)) % around
    return np.asarray(damaged.sum(axis=-1) - damaged[..., arcs].sum(axis=-1).max(axis=-1))


def beside(damaged: Floats) -> Floats:
    """Which of the inner cells, row by row, touch a damaged one."""
    return np.asarray(_ring(len(damaged) // 4 + 3)[2][damaged].any(axis=0))


@cache
def _ring(side: int) -> tuple[Floats, Floats, Floats]:
    """The border's cells in order, the two margin cells outside each, and which inner cells touch each."""
    index = np.arange(side * side).reshape(side, side)
    turned = [np.rot90(index, turn) for turn in range(4)]
    border = np.concatenate([grid[1, 1:-2] for grid in turned])
    margins = np.concatenate([np.column_stack([grid[0, 1:-2], [grid[1, 0], *grid[0, 2:-2]]]) for grid in turned])
    return border, margins, np.isin(np.abs(border[:, None] - index[2:-2, 2:-2].ravel()), (1, side))
