"""A player that tries to win. The enemy's fleet is taken out of the state before it looks."""

from itertools import takewhile

import numpy as np

from companion.games.decisions import Action, Decision
from companion.games.dice import Chance
from companion.games.galactica import actions, formation, guesses
from companion.games.galactica.cells import CELLS, Cell
from companion.games.galactica.fleet import Fleet
from companion.games.galactica.rules import CYLONS, HUMANS
from companion.games.galactica.state import Moved, Shot, State, enemy

# How often the Humans jump after a miss, so that the Cylons cannot sweep the board.
_RESTLESS = 0.3
# Each Cylon shot hints at where the fleet is, so it jumps after this many.
_SHOTS_FROM_ONE_PLACE = 4
# Scores are blurred by this much, so that no corner is safe for ever and no opening can be learnt.
_BLUR = 0.25
_TRIES = 6


def choose(state: State, decision: Decision, chance: Chance) -> Action:
    side = decision.seat
    assert side is not None
    known = state.known_to(side)
    match known.phase:
        case "placing":
            return _place(known, side, chance).plain()
        case "attack":
            return _attack(known, chance).plain()
        case "reply":
            return _reply(known, chance).plain()
        case "repair":
            return _repair(known.fleet(HUMANS)).plain()
        case "flee":
            return _flee(known, chance).plain()


def _place(state: State, side: int, chance: Chance) -> actions.Place:
    fleets = [formation.shuffled(side, state.rules.lengths[side], chance) for _ in range(_TRIES)]
    return actions.Place.of(max(fleets, key=lambda fleet: len(fleet.reach)) if side == CYLONS else fleets[0])


def _attack(state: State, chance: Chance) -> actions.AnyAction:
    fleet = state.fleet(CYLONS)
    here = list(takewhile(lambda call: not (isinstance(call, Moved) and call.side == CYLONS), reversed(state.calls)))
    struck = {call.cell for call in here if isinstance(call, Shot) and call.side == HUMANS and call.hit}
    found = bool(struck & set(fleet.ships[0].cells))
    if not state.ftl and (found or len(here) >= _SHOTS_FROM_ONE_PLACE):
        return actions.Jump.to(formation.elsewhere(fleet, chance))
    scores = _scores(state, CYLONS, chance)
    aim = max(sorted(fleet.reach), key=scores.__getitem__)
    # A jump to bring better cells into range pays only while volleys are left to use them.
    blind = state.ftl > 1 and scores[aim] < max(scores.values()) / 3
    if found or blind:
        jumps = [formation.elsewhere(fleet, chance) for _ in range(_TRIES)]
        return actions.Jump.to(max(jumps, key=lambda each: sum(scores[cell] ** 2 for cell in sorted(each.reach))))
    return actions.Fire(side=CYLONS, cell=aim.name)


def _reply(state: State, chance: Chance) -> actions.AnyAction:
    """A fleet that has just been hit slips aside, unless it is about to escape anyway."""
    last = state.calls[-1]
    if state.ftl > 1 and isinstance(last, Shot) and last.hit and (moves := list(state.fleet(HUMANS).moves())):
        towards, distance = formation.any_of(moves, chance)
        return actions.Move(side=HUMANS, towards=towards, distance=distance)
    scores = _scores(state, HUMANS, chance)
    return actions.Fire(side=HUMANS, cell=max(CELLS, key=scores.__getitem__).name)


def _scores(state: State, side: int, chance: Chance) -> dict[Cell, float]:
    """The Humans need only the Base Ship. The Cylons need every ship."""
    target = enemy(side)
    ships = guesses.chances(target, state.rules.lengths[target], state.calls)
    wanted = ships[0] if side == HUMANS else np.sum(list(ships.values()), axis=0)
    return {cell: score * (1 + _BLUR * chance.random()) for cell, score in zip(CELLS, wanted.tolist(), strict=True)}


def _repair(fleet: Fleet) -> actions.Repair:
    """The ship that is nearest to sinking."""
    spare = {cell: fleet.ships[n].length - len(fleet.ships[n].hits) for cell, n in fleet.damage.items()}
    return actions.Repair(side=HUMANS, cell=min(spare, key=spare.__getitem__).name if spare else None)


def _flee(state: State, chance: Chance) -> actions.AnyAction:
    escaped = state.calls[-1].side == HUMANS
    if escaped or chance.random() < _RESTLESS:
        return actions.Jump.to(formation.elsewhere(state.fleet(HUMANS), chance))
    return actions.Stay(side=HUMANS)
