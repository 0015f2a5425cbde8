"""The table that the demo is played on."""

from calibration.standard import ANCHOR_SIZE, standard_pieces
from calibration.table import Anchor, Table
from companion.simulator.optics import simulated_lens


def demo_table() -> Table:
    """A 36 x 24 in mat with an anchor in each corner. Ids 10-89 are ships and 90-99 are flat tokens."""
    width, height, inset = 36.0, 24.0, 1.5
    corners = [(inset, inset), (width - inset, inset), (width - inset, height - inset), (inset, height - inset)]
    return Table(
        width=width,
        height=height,
        anchors=tuple(Anchor(id, x, y, ANCHOR_SIZE) for id, (x, y) in enumerate(corners)),
        pieces=standard_pieces(),
        lens=simulated_lens(),
    )
