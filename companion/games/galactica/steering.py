"""The gestures that carry a ship or a whole fleet about its board, for placing and for jumping alike."""

from companion.games.galactica import charts
from companion.games.galactica.cells import Cell, Heading, turned
from companion.games.galactica.fleet import Fleet, Ship
from companion.games.geometry import Point
from companion.games.worksheets import Control, Gesture

ARROWS: dict[Heading, str] = {"west": "←", "north": "↑", "south": "↓", "east": "→"}


def controls(shuffle: str) -> tuple[Control, ...]:
    return (Control("button", "shuffle", shuffle), Control("button", "turn", "Turn", name="Turn a quarter clockwise"))


def nudges() -> tuple[Control, ...]:
    return tuple(Control("button", way, arrow, name=f"One cell {way}") for way, arrow in ARROWS.items())


def cell_field(name: str, ship: Ship) -> Control:
    return Control("text", "from", f"{name} from cell", min(ship.cells).name, note="Its end nearest to A1.")


def wanted_stern(side: int, ship: Ship, gesture: Gesture) -> Cell | None:
    """Where a gesture would have that ship, if it is about a place. A typed cell that is none raises Malformed."""
    if gesture.kind == "press":
        return next((ship.stern.ahead(way, 1) for way in ARROWS if way == gesture.control), None)
    if gesture.kind == "enter" and gesture.control == "from":
        first = Cell.named(gesture.value)
        return first if ship.heading in ("north", "east") else first.ahead(ship.heading, 1 - ship.length)
    if gesture.at and (gesture.kind == "drop" or charts.cell_at(side, gesture.at)):
        return charts.stern_for(charts.on_pane(side, gesture.at), ship.length, ship.heading)
    return None


def towed(fleet: Fleet, ship: Ship, stern: Cell) -> Fleet:
    """The whole fleet follows one of its ships, as far as the board allows."""
    lead = fleet.lead
    return fleet.fitted(stern.ahead(lead.heading, *ship.stern.offset(lead.heading, lead.stern)), lead.heading)


def quarter_turned(fleet: Fleet) -> Fleet:
    """About its middle, so that it stays where the player has put it."""
    heading = turned(fleet.lead.heading, 1)
    before, after = _middle(fleet), _middle(fleet.posed(Cell(0, 0), heading))
    # Halves go one way at two turns and the other way at the other two, so four turns bring it back.
    half = 0.25 if heading in ("north", "south") else -0.25
    return fleet.fitted(Cell(round(before.x - after.x + half), round(before.y - after.y + half)), heading)


def _middle(fleet: Fleet) -> Point:
    columns, rows = zip(*fleet.cells, strict=True)
    return Point((min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2)
