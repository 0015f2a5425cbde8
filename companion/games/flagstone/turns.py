"""The reducer: one action, everything that follows from it, and whose decision comes next."""

from dataclasses import replace

from companion.games.decisions import Action, Event
from companion.games.dice import Dice
from companion.games.flagstone import actions, combat, corrections, deployment, endings, order_of_play, sailing
from companion.games.flagstone.arena import SIDES
from companion.games.flagstone.ruling import Ruling
from companion.games.flagstone.state import State
from companion.games.refusals import OutOfTurn, Refusal


def play(state: State, action: Action, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    wanted = actions.read(action)
    if state.result:
        raise OutOfTurn("The match is over.")
    ruling = Ruling(replace(state, wake=None), dice)
    if isinstance(wanted, actions.Correct):
        corrections.apply(ruling, wanted)
    elif state.deploying:
        _deploy(ruling, wanted)
    else:
        _act(ruling, wanted)
    if not state.deploying:
        _settle(ruling)
    return ruling.outcome


def _deploy(ruling: Ruling, action: actions.AnyAction) -> None:
    match action:
        case actions.Deploy():
            deployment.deploy(ruling, action)
        case actions.Withdraw():
            deployment.withdraw(ruling, action)
        case actions.LineUp():
            deployment.line_up(ruling)
        case actions.Begin():
            if reason := deployment.shortfall(ruling.state):
                raise Refusal("fleets", reason)
            order_of_play.start_turn(ruling)
            order_of_play.roll_off(ruling)
        case _:
            raise OutOfTurn("The match has not begun.")


def _act(ruling: Ruling, action: actions.AnyAction) -> None:
    match action:
        case actions.RollOff():
            if not order_of_play.contested(ruling.state):
                raise OutOfTurn("There is no tie to roll off.")
            ruling.tell(Event("roll-off", f"The sides roll off for the order of turn {ruling.state.turn}."))
            order_of_play.roll_off(ruling)
        case actions.Sail():
            sailing.sail(ruling, action)
        case actions.Reorient():
            sailing.reorient(ruling, action)
        case actions.Fire():
            combat.fire(ruling, action)
        case actions.Resign(side=side):
            endings.finish(ruling, 1 - side, "resigned", f"{SIDES[side]} resigns, and {SIDES[1 - side]} wins.")
        case actions.AgreeDraw():
            endings.finish(ruling, None, "drawn-by-agreement", "The match is a draw by agreement.")
        case _:
            raise OutOfTurn("The match has already begun.")


def _settle(ruling: Ruling) -> None:
    """Go on to the next thing that needs a player. It rolls no dice, so that a move can be assumed."""
    endings.check_fleets(ruling)
    if ruling.state.result or combat.gunners(ruling.state):
        return
    if ruling.state.fight:
        combat.end(ruling, ruling.state.fight)
    if ruling.state.underway:
        sailing.resume(ruling, ruling.state.underway)
    if not order_of_play.waiting(ruling.state):
        endings.check_turn_end(ruling)
        if not ruling.state.result:
            order_of_play.start_turn(ruling)
