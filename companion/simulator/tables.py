"""The table that the demo is played on."""

from calibration.table import Anchor, Mount, Table
from companion.simulator.optics import simulated_lens

SHIP = Mount(marker_size=0.75, marker_height=0.12, marker_offset=(0.0, -1.15), base=1.25)
TOKEN = Mount(marker_size=0.75, marker_height=0.0, marker_offset=(0.0, 0.0), base=1.0)


def demo_table() -> Table:
    """A 36 x 24 in mat with an anchor in each corner. Ids 10-89 are ships and 90-99 are flat tokens."""
    width, height, inset = 36.0, 24.0, 1.5
    corners = [(inset, inset), (width - inset, inset), (width - inset, height - inset), (inset, height - inset)]
    return Table(
        width=width,
        height=height,
        anchors=tuple(Anchor(id, x, y, size=2.0) for id, (x, y) in enumerate(corners)),
        pieces=dict.fromkeys(range(10, 90), SHIP) | dict.fromkeys(range(90, 100), TOKEN),
        lens=simulated_lens(),
    )
