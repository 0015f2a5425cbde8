"""Where the markers sit on the ships."""

import math
from dataclasses import replace
from typing import Literal

from calibration import Table
from calibration.standard import ship_mount, token_mount
from calibration.table import Mount

Style = Literal["base", "clip", "top", "other"]
"""On the kit's base, on the kit's clip-on tab, on top of the miniature, or at an offset of the owner's."""


def mount_for(style: Style, marker_size: float, base: float, height: float, offset: tuple[float, float]) -> Mount:
    """The kit's base has its own height, and only "other" has its own offset."""
    kit = ship_mount(marker_size, base)
    if style == "base":
        return kit
    offsets = {"clip": kit.marker_offset, "top": (0.0, 0.0), "other": offset}
    return replace(kit, marker_height=height, marker_offset=offsets[style])


def style_of(mount: Mount) -> Style:
    kit = ship_mount(mount.marker_size, mount.base)
    if math.dist(mount.marker_offset, kit.marker_offset) < 0.002:
        return "base" if abs(mount.marker_height - kit.marker_height) < 0.002 else "clip"
    return "other" if any(mount.marker_offset) else "top"


def ships_mount(table: Table) -> Mount:
    """That of most pieces. A table file may describe further kinds, which set-up leaves alone."""
    mounts = list(table.pieces.values())
    return max(dict.fromkeys(mounts), key=mounts.count, default=ship_mount())


def with_ships(table: Table, ship: Mount) -> Table:
    """The kit prints its tokens' markers as large as the ships', so they follow."""
    old = ships_mount(table)
    changes = {token_mount(old.marker_size): token_mount(ship.marker_size), old: ship}
    return replace(table, pieces={marker: changes.get(mount, mount) for marker, mount in table.pieces.items()})
