"""Turns the lines that belong on the table into a slide, with the markers and the miniatures left dark."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from calibration import Table
from calibration.arrays import Floats, square
from calibration.standard import with_margin
from companion.games.geometry import Point
from companion.projector.alignment import Alignment
from companion.projector.sketch import WIDTH, places_to_fill, strokes
from companion.projector.slides import Figure, Slide
from companion.tracking.glare import Glare

_CLEARANCE = 0.15  # inches round a marker's paper, for the projector's blur and a slight misalignment
# Nobody says where the projector hangs, so a raised marker is kept clear of a beam up to 55° from the vertical.
_SLANT = 1.45


def draw(view: dict[str, Any], guide: dict[str, Any] | None, table: Table, alignment: Alignment) -> Slide:
    lit = shapely.box(0, 0, table.width, table.height).buffer(WIDTH).intersection(alignment.footprint)
    markers = shapely.union_all(list(_markers(view, table)))
    bases = [shapely.Point(each["at"]).buffer(each["base"] / 2, quad_segs=8) for each in view["seen"]]
    free = lit.difference(shapely.union_all([markers, *bases]))
    by_look: defaultdict[tuple[str, int | None], list[BaseGeometry]] = defaultdict(list)
    for stroke in strokes(view, guide):
        by_look[stroke.role, stroke.side].append(stroke.lines)
    figures: list[Figure] = []
    lines: list[Floats] = []
    for (role, side), parts in by_look.items():
        together = shapely.GeometryCollection(parts)
        if outlines := _outlines(together.buffer(WIDTH / 2, quad_segs=2).intersection(free)):
            figures.append(Figure(role, side, tuple(map(alignment.pixels, outlines))))
            lines += outlines
    dark = tuple(map(alignment.pixels, _outlines(markers.intersection(alignment.footprint))))
    return Slide(tuple(figures), dark, Glare(tuple(lines)) if lines else None)


def _markers(view: dict[str, Any], table: Table) -> Iterator[BaseGeometry]:
    """The anchors, and each piece's marker where it is seen, where the rules have it and where it is to go."""
    for anchor in table.anchors:
        yield _paper(Point(anchor.x, anchor.y), anchor.heading, anchor.size, 0.0)
    stances = {each["id"]: (Point(*each["at"]), each["heading"]) for each in view["seen"]}
    places = [(piece, *stance) for piece, stance in stances.items()]
    if (match := view["match"]) and not match["panes"]:
        ruled = [(each, Point(*each["at"]), each["heading"]) for each in match["pieces"] if not each["lost"]]
        for piece, at, heading in (*ruled, *places_to_fill(match)):
            seen_at, seen_heading = stances.get(piece["id"], (None, piece["heading"]))
            # The rules may not care which way a piece faces, and then only the camera knows where its tab is.
            if heading is None or (piece["turns_freely"] and seen_at):
                heading = seen_heading
            places.append((piece["id"], at, heading))
    for piece, at, heading in places:
        if mount := table.pieces.get(piece):
            starboard, forward = mount.marker_offset
            tab = at.ahead(heading, forward).ahead(heading + 90, starboard)
            yield _paper(tab, heading, mount.marker_size, mount.marker_height)


def _paper(at: Point, heading: float, marker_size: float, height: float) -> BaseGeometry:
    paper = shapely.Polygon(square(np.array(at), np.radians(heading), with_margin(marker_size)))
    return paper.buffer(_CLEARANCE + _SLANT * height, quad_segs=2)


def _outlines(region: BaseGeometry) -> list[Floats]:
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(region))]
