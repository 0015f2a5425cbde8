"""Which lines belong on the table now. It reads the public view and nothing else."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import shapely
from shapely import LineString, MultiLineString
from shapely.geometry.base import BaseGeometry

from companion.games.geometry import Point

WIDTH = 0.125  # inches, of every line
_BARB = 0.35  # inches
_CORNER = 0.6  # inches
_TEST_RING = 6.0  # inches
_MOST_ARROWS = 2  # with more pieces out of place, only one that is picked up gets an arrow to its ghost
# Inches of line for each square inch of the table, and on any table. More is a tangle, and hides hands from the camera.
_INK, _LEAST_INK = 0.35, 250.0

_Plain = dict[str, Any]


@dataclass(frozen=True)
class Stroke:
    role: str
    side: int | None
    lines: BaseGeometry


def piece_in_play(view: _Plain) -> int | None:
    """The one whose guide is wanted: in a hand, just set down, shown on the box, or the only one that may move."""
    if not (match := view["match"]):
        return None
    movable = [piece for prompt in match["prompts"] for piece in prompt["movable"]]
    likeliest = [
        view["in_hand"],
        match["proposal"] and match["proposal"]["piece"],
        *(each["piece"] for each in match["notices"] if each["kind"] == "refused" and each["piece"] in movable),
        view["box"] and view["box"]["piece"],
        *(movable if len(movable) == 1 else ()),
    ]
    return next((piece for piece in likeliest if piece is not None), None)


def strokes(view: _Plain, guide: _Plain | None) -> Iterator[Stroke]:
    """Ghosts are always drawn, and the other roles for as long as the ink lasts."""
    if not (match := view["match"]):
        yield _test_card(view["table"])
        return
    if match["panes"]:
        return
    table = match["table"]
    if table["grid"]:
        yield _grid(table)
    yield from _ghosts(match, {each["id"] for each in view["seen"] if each["state"] == "handled"})
    on_box = view["box"] and view["box"]["choice"]
    choices = [each for prompt in match["prompts"] for each in prompt["choices"] if each["id"] == on_box]
    area = shapely.box(0, 0, table["width"], table["height"])
    ink = max(_INK * area.area, _LEAST_INK)
    for holder in (*choices, *([guide] if guide else []), *match["prompts"], match):
        for length, role in _by_role(holder["shapes"], area):
            if length <= ink:
                ink -= length
                yield from role


def places_to_fill(match: _Plain) -> Iterator[tuple[_Plain, Point, float | None]]:
    """Each piece that should be stood somewhere else, with the place and any heading that it must have there."""
    pieces = {piece["id"]: piece for piece in match["pieces"]}
    for notice in match["notices"]:
        if notice["to"] and notice["piece"] in pieces:
            yield pieces[notice["piece"]], Point(*notice["to"]), notice["heading"]
    if (proposal := match["proposal"]) and proposal["at"] and proposal["piece"] in pieces:
        yield pieces[proposal["piece"]], Point(*proposal["at"]), proposal["heading"]


def _by_role(shapes: list[_Plain], area: BaseGeometry) -> list[tuple[float, list[Stroke]]]:
    """Each role's strokes and their length on the table, shortest first."""
    roles: defaultdict[str, list[Stroke]] = defaultdict(list)
    for shape in shapes:
        roles[shape["role"]].append(Stroke(shape["role"], shape["side"], _outline(shape)))
    measured = [((shapely.union_all([each.lines for each in role]) & area).length, role) for role in roles.values()]
    return sorted(measured, key=lambda each: each[0])


def _ghosts(match: _Plain, handled: set[int]) -> Iterator[Stroke]:
    for piece, at, heading in places_to_fill(match):
        # A base that is in its place just fills the ring.
        rim = piece["base"] / 2 + WIDTH / 2
        yield Stroke("ghost", piece["side"], _circle(at, rim))
        if heading is not None:
            yield Stroke("ghost", piece["side"], _arrow([at.ahead(heading, rim), at.ahead(heading, rim + 2 * _BARB)]))
    bases = {piece["id"]: piece["base"] for piece in match["pieces"]}
    notices = [each for each in match["notices"] if each["at"]]
    for notice in notices:
        at, base = Point(*notice["at"]), bases.get(notice["piece"], 1.0)
        if not notice["to"]:
            yield Stroke("astray", None, _cross(at, base / 2 + _CORNER, 45))
            continue
        to = Point(*notice["to"])
        if at.distance(to) > 1.5 * base and (len(notices) <= _MOST_ARROWS or notice["piece"] in handled):
            yield Stroke("guidance", None, _arrow([at, to.ahead(to.bearing(at), base / 2 + 2 * WIDTH)]))


def _outline(shape: _Plain) -> BaseGeometry:
    match shape["kind"]:
        case "ring":
            return _circle(Point(*shape["at"]), shape["radius"])
        case "region":
            return MultiLineString([[*ring, ring[0]] for ring in shape["rings"] if ring])
        case "line" if len(shape["points"]) > 1:
            points = [Point(*each) for each in shape["points"]]
            return _arrow(points) if shape["role"] == "course" else LineString(points)
        case "mark" if shape["role"] == "heading":
            at, heading, half = Point(*shape["at"]), shape["heading"], shape["size"] / 2
            return _arrow([at.ahead(heading, -half), at.ahead(heading, half)])
        case "mark" if shape["role"] != "caption":
            return _circle(Point(*shape["at"]), shape["size"] / 2)
    return LineString()


def _grid(table: _Plain) -> Stroke:
    """Only where the lines cross, as every lit inch is one that the camera cannot watch."""
    columns, rows = table["grid"]["columns"], table["grid"]["rows"]
    across, up = table["width"] / columns, table["height"] / rows
    crossings = [Point(across * column, up * row) for column in range(1, columns) for row in range(1, rows)]
    return Stroke("crossing", None, MultiLineString([(at, at.ahead(0, 0.001)) for at in crossings]))


def _test_card(table: _Plain) -> Stroke:
    """With no match: the table's corners, and a ring to lay a tape across."""
    width, height = table["width"], table["height"]
    centre = Point(width / 2, height / 2)
    marked = (Point(0, 0), Point(width, 0), Point(0, height), Point(width, height), centre)
    lines = [_circle(centre, _TEST_RING), *(_cross(at, _CORNER, 0) for at in marked)]
    return Stroke("test", None, shapely.union_all(lines))


def _circle(at: Point, radius: float) -> BaseGeometry:
    return shapely.Point(at).buffer(radius, quad_segs=24 if radius > 1 else 8).exterior


def _cross(at: Point, reach: float, turn: float) -> BaseGeometry:
    return MultiLineString([(at.ahead(heading, -reach), at.ahead(heading, reach)) for heading in (turn, turn + 90)])


def _arrow(points: list[Point]) -> BaseGeometry:
    tip, back = points[-1], points[-1].bearing(points[-2])
    return MultiLineString([points, (tip.ahead(back - 30, _BARB), tip, tip.ahead(back + 30, _BARB))])
