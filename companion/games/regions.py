"""Where a round base can slide to or stand, as Shapely regions."""

import math
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from companion.games.board import Region
from companion.games.geometry import Area, Disc, Point, grazing_bearings

_QUARTER = 32
# A polygon drawn round a circle, not in it, so that a point outside the polygon is outside the circle.
_OUTSIDE = 1 / math.cos(math.pi / 4 / _QUARTER)
_CLEARANCE = 1e-4


def within(disc: Disc) -> BaseGeometry:
    return shapely.Point(disc.at).buffer(disc.radius, quad_segs=_QUARTER)


def on_table(area: Area, radius: float) -> BaseGeometry:
    return shapely.box(radius, radius, area.width - radius, area.height - radius)


def clear_of(region: BaseGeometry, radius: float, others: Iterable[Disc]) -> BaseGeometry:
    """The part of `region` where a base of this radius touches none of `others`."""
    taken = [within(Disc(other.at, (radius + other.radius) * _OUTSIDE + _CLEARANCE)) for other in others]
    return region.difference(shapely.union_all(taken))


def reachable(base: Disc, limit: float, others: Iterable[Disc], area: Area) -> BaseGeometry:
    """Every place that `base` can slide to in one straight line."""
    shadows = [_shadow(base, other, limit) for other in others if base.gap(other) < limit]
    region = within(Disc(base.at, limit)).intersection(on_table(area, base.radius))
    return region.difference(shapely.union_all(shadows))


def nearest(region: BaseGeometry, point: Point) -> Point | None:
    if region.is_empty:
        return None
    x, y = shapely.shortest_line(region, shapely.Point(point)).coords[0]
    return Point(x, y)


def drawn(region: BaseGeometry, role: str, side: int | None = None) -> Region:
    polygons = [part for part in shapely.get_parts(region) if isinstance(part, shapely.Polygon) and not part.is_empty]
    rings = [ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors)]
    return Region(role, tuple(tuple(Point(x, y) for x, y in ring.coords[:-1]) for ring in rings), side=side)


def _shadow(base: Disc, other: Disc, limit: float) -> BaseGeometry:
    """The places that `other` hides from `base`: itself, and the wedge behind it."""
    apart = base.at.distance(other.at)
    contact = min(base.radius + other.radius, apart)
    left, right = grazing_bearings(base, [other])
    near, far = math.sqrt(apart**2 - contact**2), 2 * (limit + apart)
    fan = [base.at.ahead(left + (right - left) * step / 4, far) for step in range(5)]
    wedge = shapely.MultiPoint([base.at.ahead(left, near), *fan, base.at.ahead(right, near)])
    return shapely.union_all([wedge, within(Disc(other.at, contact))]).convex_hull
