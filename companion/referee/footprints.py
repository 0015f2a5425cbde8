"""The room that a miniature takes on the table: its base, and the tab that holds its marker."""

import math
from collections.abc import Mapping

from calibration.table import Mount, Table
from companion.games.geometry import Disc, Point
from companion.tracking.sighting import Pose

# A marker with its white margin, as a radius in marker sizes.
_TAB = 0.7


def overhang(mount: Mount) -> float:
    """How far a tab can hold another base away from this one."""
    return max(0.0, math.hypot(*mount.marker_offset) + _TAB * mount.marker_size - mount.base / 2)


def touching(table: Table, piece: int, pose: Pose, poses: Mapping[int, Pose], within: float) -> frozenset[int]:
    """The other miniatures that come within so many inches of `piece`, were it at `pose`."""
    own = _footprint(table.pieces[piece], pose)
    return frozenset(
        other
        for other, theirs in poses.items()
        if other != piece and any(a.gap(b) <= within for a in own for b in _footprint(table.pieces[other], theirs))
    )


def _footprint(mount: Mount, pose: Pose) -> tuple[Disc, Disc]:
    centre = Point(pose.x, pose.y)
    starboard, forward = mount.marker_offset
    tab = centre.ahead(pose.heading, forward).ahead(pose.heading + 90, starboard)
    return Disc(centre, mount.base / 2), Disc(tab, _TAB * mount.marker_size)
