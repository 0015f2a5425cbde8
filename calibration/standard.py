"""The markers that the print kit makes, and that a table has until its owner says otherwise. Lengths are in inches."""

from calibration.table import Anchor, Mount, Table

ANCHOR_IDS = range(4)
ANCHOR_SIZE = 2.0
MARGIN = 1 / 6  # of a marker's size, white on every side: one cell of the coarsest dictionary


def with_margin(marker_size: float) -> float:
    return marker_size * (1 + 2 * MARGIN)


def ship_mount(marker_size: float = 0.75, base: float = 1.25) -> Mount:
    """The marker lies on a tab astern, as near as its margin allows."""
    astern = round(base / 2 + with_margin(marker_size) / 2 + 0.025, 3)
    return Mount(marker_size, marker_height=0.12, marker_offset=(0.0, -astern), base=base)


def token_mount(marker_size: float = 0.75) -> Mount:
    """A flat square tile: 1 in across, unless its marker needs more."""
    return Mount(marker_size, 0.0, (0.0, 0.0), base=max(1.0, round(with_margin(marker_size), 3)))


SHIP = ship_mount()


def standard_pieces(ship: Mount = SHIP) -> dict[int, Mount]:
    """Ids 10-89 are ships and 90-99 are flat tokens, whose markers are as large as the ships'."""
    return dict.fromkeys(range(10, 90), ship) | dict.fromkeys(range(90, 100), token_mount(ship.marker_size))


def standard_table(anchor_size: float = ANCHOR_SIZE, ship: Mount = SHIP) -> Table:
    """A 36 x 24 in mat with an anchor in each corner."""
    width, height, inset = 36.0, 24.0, 0.75 * anchor_size
    corners = [(inset, inset), (width - inset, inset), (width - inset, height - inset), (inset, height - inset)]
    anchors = tuple(Anchor(id, x, y, anchor_size) for id, (x, y) in zip(ANCHOR_IDS, corners, strict=True))
    return Table(width, height, anchors, standard_pieces(ship))
