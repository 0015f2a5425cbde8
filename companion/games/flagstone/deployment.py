"""Before the first turn: squadrons into the two columns at each end of the grid."""

from dataclasses import replace

from companion.games import markers
from companion.games.decisions import Event
from companion.games.flagstone.actions import Deploy, Withdraw
from companion.games.flagstone.arena import SEATS, SIDES, Arena
from companion.games.flagstone.compass import Heading, Square
from companion.games.flagstone.helm import obstacle
from companion.games.flagstone.options import FEWEST_SQUADRONS, MOST_SQUADRONS, read_square
from companion.games.flagstone.ruling import Ruling
from companion.games.flagstone.sea import can_meet, steps_to, waters
from companion.games.flagstone.state import Squadron, State
from companion.games.game import Setup
from companion.games.geometry import square_name
from companion.games.refusals import Refusal
from companion.games.words import counted, listed


def start(setup: Setup) -> State:
    arena = Arena.of(setup)
    for side in SEATS:
        if not arena.zone(side):
            raise Refusal("islands", f"The islands leave {SIDES[side]} no water to deploy in.")
    if not can_meet(arena.sea, *map(arena.zone, SEATS)):
        raise Refusal("islands", "With these islands and this wind, the fleets could never meet.")
    # Also for squadrons that will be set down, so that a table with too few markers is refused now.
    markers.share_out(arena.bases, len(SEATS), arena.squadrons if setup.line_up else FEWEST_SQUADRONS)
    return State(arena, _fleets(arena) if setup.line_up else ())


def can_line_up(arena: Arena) -> bool:
    return len(arena.bases) >= 2 * arena.squadrons


def line_up(ruling: Ruling) -> None:
    arena = ruling.state.arena
    ruling.change(squadrons=_fleets(arena))
    ruling.tell(Event("deployed", f"Each side lines up {counted(arena.squadrons, 'squadron')}."))


def deploy(ruling: Ruling, action: Deploy) -> None:
    square = read_square(ruling.state.sea.grid, action.square)
    squadron = enlist(ruling.state, action.squadron, square)
    ruling.update(squadron := replace(squadron, heading=Heading[action.heading or squadron.heading.name]))
    text = f"{squadron.name} is deployed in {squadron.place}, facing {squadron.heading.name}."
    ruling.tell(Event("deployed", text, squadron.side))


def withdraw(ruling: Ruling, action: Withdraw) -> None:
    squadron = ruling.state.squadron(action.squadron)
    ruling.state = ruling.state.without(squadron.id)
    ruling.tell(Event("withdrawn", f"{squadron.name} is taken out of the match.", squadron.side))


def enlist(state: State, number: int, square: Square) -> Squadron:
    """The squadron that a marker becomes in this square. It joins the side whose columns it is in."""
    arena, known = state.arena, state.find(number)
    if number not in arena.bases:
        raise Refusal("markers", f"Marker {number} cannot be a squadron in this match.")
    name = known.name if known else f"Marker {number}"
    if fault := obstacle(arena.sea, square):
        raise Refusal(fault.rule, f"{name} {fault.words}.")
    side = int(2 * square[0] >= arena.sea.grid.columns)
    if square[0] not in arena.columns(side):
        at, places = arena.slabs.point(square), map(arena.slabs.point, arena.zone(side))
        sentence = f"{name} is in {square_name(*square)}, but {SIDES[side]} deploys in {zone_name(arena, side)}."
        raise Refusal("zones", sentence, instead=min(places, key=at.distance))
    if known and known.side == side:
        return replace(known, square=square)
    if len(state.fleet(side)) >= MOST_SQUADRONS:
        raise Refusal("fleets", f"{SIDES[side]} has {MOST_SQUADRONS} squadrons already, the most that a side may.")
    return _fresh(arena, number, side, square)


def zone_name(arena: Arena, side: int) -> str:
    return f"columns {listed([square_name(column, 0).removesuffix('1') for column in arena.columns(side)])}"


def shortfall(state: State) -> str:
    """Why the match cannot begin yet; empty when it can."""
    if min(len(state.fleet(side)) for side in SEATS) >= FEWEST_SQUADRONS:
        return ""
    counts = (f"{SIDES[side]} has {len(state.fleet(side))} in {zone_name(state.arena, side)}" for side in SEATS)
    return f"Each side needs {FEWEST_SQUADRONS} to {MOST_SQUADRONS} squadrons: {'; '.join(counts)}."


def _fresh(arena: Arena, number: int, side: int, square: Square) -> Squadron:
    """In line and facing the enemy, or as nearly as the wind allows."""
    heading = Heading.W if side else Heading.E
    if heading is arena.sea.wind:
        heading = heading.turned(1)
    return Squadron(number, side, square, heading, arena.ships, arena.ships)


def _fleets(arena: Arena) -> tuple[Squadron, ...]:
    return tuple(
        _fresh(arena, number, side, square)
        for side, numbers in enumerate(markers.share_out(arena.bases, len(SEATS), arena.squadrons))
        for number, square in zip(numbers, _stations(arena, side), strict=True)
    )


def _stations(arena: Arena, side: int) -> list[Square]:
    """Spread along the inner column, and never where islands shut a squadron in. A crowded zone shares squares."""
    sea, size = arena.sea, arena.squadrons
    room = arena.zone(side)
    if sea.islands:
        open_water = steps_to(sea, waters(sea, frozenset(arena.zone(1 - side))))
        room = [square for square in room if square in open_water]
    column, gap = arena.columns(side)[1 - side], 2 if sea.grid.rows >= 2 * size - 1 else 1
    first = (sea.grid.rows - 1 - gap * (size - 1)) // 2
    stations: list[Square] = []
    for row in range(first, first + gap * size, gap):
        costs = {each: (stations.count(each), abs(each[1] - row), abs(each[0] - column)) for each in room}
        stations.append(min(room, key=costs.__getitem__))
    return stations
