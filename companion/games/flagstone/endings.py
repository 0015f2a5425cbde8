"""The ways in which a match ends. The designer gives none, so all of them are ours."""

from companion.games.flagstone.arena import SEATS, SIDES
from companion.games.flagstone.ruling import Ruling
from companion.games.flagstone.sea import can_meet


def check_fleets(ruling: Ruling) -> None:
    for side in SEATS:
        if not ruling.state.result and not ruling.state.fleet(1 - side):
            finish(ruling, side, "won-by-sinking", f"{SIDES[side]} wins: no enemy ship is afloat.")


def check_turn_end(ruling: Ruling) -> None:
    state = ruling.state
    if state.turn == state.arena.turn_limit:
        _count_ships(ruling, "turn-limit", "at the turn limit")
    elif not can_meet(state.sea, *([squadron.square for squadron in state.fleet(side)] for side in SEATS)):
        _count_ships(ruling, "parted", "as the fleets can never fight again")


def _count_ships(ruling: Ruling, kind: str, when: str) -> None:
    red, blue = map(ruling.state.ships, SEATS)
    if red == blue:
        finish(ruling, None, kind, f"A draw {when}, with ships even at {red}.")
    else:
        winner = int(blue > red)
        finish(ruling, winner, kind, f"{SIDES[winner]} wins {when}, with {max(red, blue)} ships to {min(red, blue)}.")


def finish(ruling: Ruling, winner: int | None, kind: str, sentence: str) -> None:
    ruling.change(underway=None, fight=None)
    ruling.finish(winner, kind, sentence, "The end")
