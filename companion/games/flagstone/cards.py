"""The wind, the order of play and the fleets, as cards beside the board."""

from dataclasses import replace

from companion.games.board import Boxes, Card, Row
from companion.games.flagstone import order_of_play
from companion.games.flagstone.arena import SEATS, SIDES
from companion.games.flagstone.state import Squadron, State
from companion.games.words import counted


def cards(state: State) -> tuple[Card, ...]:
    playing = not (state.deploying or state.result)
    rosters = [_order(state)] if playing else [_fleet(state, side) for side in SEATS]
    return (_wind(state), *rosters, _speeds(state), *(_squadron(state, each) for each in state.squadrons if each.ships))


def _wind(state: State) -> Card:
    wind = state.sea.wind
    arrow = state.arena.slabs.degrees(wind.turned(4))
    return Card("Wind", (Row(f"From the {wind.word}", heading=arrow),), pinned=True)


def _speeds(state: State) -> Card:
    sea, rows = state.sea, []
    for off in range(5):
        headings = sorted({sea.wind.turned(off), sea.wind.turned(-off)})
        squares = counted(sea.speeds[off], "square") if off else "cannot sail"
        rows.append(Row(" or ".join(heading.name for heading in headings), squares))
    return Card("Speed in line", (*rows, Row("Irregular", "1 more"), Row("Straight along the grid", "1 more")))


def _order(state: State) -> Card:
    active = {state.underway.squadron} if state.underway else {each.id for each in order_of_play.movers(state)}
    squadrons = (state.squadron(number) for rank in state.order for number in rank)
    tied = {each.id for rank in order_of_play.waiting(state) if rank[1:] for each in rank}
    rows = (
        replace(
            _row(each, *["tied"] * (each.id in tied), *[counted(each.fights, "fight")] * bool(each.fights)),
            current=each.id in active,
            spent=each.id in state.moved or not each.ships,
        )
        for each in squadrons
    )
    return Card("Order of play", tuple(rows))


def _fleet(state: State, side: int) -> Card:
    rows = (_row(each) for each in state.squadrons if each.side == side)
    return Card(f"{SIDES[side]}'s fleet", tuple(rows), side)


def _row(squadron: Squadron, *notes: str) -> Row:
    text = ", ".join((squadron.place, _formation(squadron), *notes)) if squadron.ships else "sunk"
    ships = Boxes(squadron.ships, squadron.complement)
    return Row(squadron.name, text, ships, side=squadron.side, piece=squadron.id, spent=not squadron.ships)


def _squadron(state: State, squadron: Squadron) -> Card:
    facing = state.arena.slabs.degrees(squadron.heading)
    rows = (
        Row("Ships", _formation(squadron), Boxes(squadron.ships, squadron.complement)),
        Row("Square", f"{squadron.place}, facing {squadron.heading.name}", heading=facing),
        Row("Fights this turn", str(squadron.fights)),
    )
    return Card(squadron.name, rows, squadron.side, squadron.id)


def _formation(squadron: Squadron) -> str:
    return "in line" if squadron.in_line else "irregular"
