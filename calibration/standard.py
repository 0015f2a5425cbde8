"""The markers that the print kit makes, and that a table has until its owner says otherwise. Lengths are in inches."""

from calibration.table import Mount

ANCHOR_IDS = range(4)
ANCHOR_SIZE = 2.0
SHIP = Mount(marker_size=0.75, marker_height=0.12, marker_offset=(0.0, -1.15), base=1.25)
# With its white margin, the marker fills a square tile whose side is `base`.
TOKEN = Mount(marker_size=0.75, marker_height=0.0, marker_offset=(0.0, 0.0), base=1.0)


def standard_pieces(ship: Mount = SHIP) -> dict[int, Mount]:
    """Ids 10-89 are ships and 90-99 are flat tokens."""
    return dict.fromkeys(range(10, 90), ship) | dict.fromkeys(range(90, 100), TOKEN)
