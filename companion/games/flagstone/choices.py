"""The pending decision in one sentence, with everything that it offers."""

from dataclasses import replace

from companion.games import codes
from companion.games.board import Shape
from companion.games.decisions import Choice, Decision
from companion.games.flagstone import (
    actions,
    charts,
    combat,
    courses,
    deployment,
    gunnery,
    offers,
    order_of_play,
    signals,
)
from companion.games.flagstone.arena import SEATS, SIDES
from companion.games.flagstone.helm import tracks
from companion.games.flagstone.state import Squadron, State, Underway
from companion.games.words import counted, listed


def decisions(state: State) -> tuple[Decision, ...]:
    if state.result:
        return ()
    if state.deploying:
        return (_deployment(state),)
    if gunners := combat.gunners(state):
        return (_broadside(state, gunners),)
    if ties := order_of_play.contested(state):
        return (_roll_off(state, ties),)
    movers = order_of_play.movers(state)
    if state.underway and state.underway.sailed:
        return (_rest_of_move(state, movers[0], state.underway),)
    return (_move(state, movers),)


def concessions(state: State) -> tuple[Choice, ...]:
    if state.result or state.deploying:
        return ()
    resignations = (Choice(f"{SIDES[side]} resigns", actions.Resign(side=side).plain(), seat=side) for side in SEATS)
    return (*resignations, Choice("Both agree to a draw", actions.AgreeDraw().plain()))


def key(state: State) -> str:
    way, fight = state.underway, state.fight
    stage = f", {way.sailed} sailed, {way.points} left" if way else ""
    return f"turn {state.turn}, move {len(state.moved) + 1}{stage}{f', {len(fight.to_fire)} to fire' if fight else ''}"


def abilities(state: State, squadron: Squadron) -> str:
    """How far it can sail from here, as the rest of a sentence that starts with its name."""
    helm = state.helm(squadron)
    if helm.heading is state.sea.wind:
        return "is head to wind"
    if not any(track.squares for track in tracks(state.sea, helm)):
        return "cannot sail on this heading"
    noun = "more square" if helm.sailed else "square"
    if helm.points < 1:
        return f"may sail {counted(1, noun)}, straight ahead"
    return f"may sail {counted(helm.points, noun)}{f' ({helm.most_squares} if straight)' * helm.straight}"


def _deployment(state: State) -> Decision:
    movable = tuple(squadron.id for squadron in state.squadrons)
    if not (reason := deployment.shortfall(state)):
        begin = Choice("Begin the match", actions.Begin().plain(), (codes.GO,))
        sentence = "Place your squadrons in your two columns, on any heading, then begin."
        return Decision("deployment", None, sentence, (begin,), movable)
    label = f"Line up {counted(state.arena.squadrons, 'squadron')} a side instead"
    offer = (Choice(label, actions.LineUp().plain(), (codes.LINE_UP,)),) * deployment.can_line_up(state.arena)
    return Decision("deployment", None, reason, offer, movable, code=(codes.NOTHING,))


def _roll_off(state: State, ties: list[list[Squadron]]) -> Decision:
    first, *others = (listed([squadron.name for squadron in rank]) for rank in ties)
    sentence = "; so are ".join((f"{first} are equally far downwind", *others)) + "."
    choice = Choice("Roll off for the order of play", actions.RollOff().plain(), (codes.GO,))
    return Decision(f"turn {state.turn}, roll-off", None, sentence, (choice,))


def _move(state: State, movers: list[Squadron]) -> Decision:
    first, movable = movers[0], tuple(squadron.id for squadron in movers)
    if len(movers) > 1:
        sentence = f"{SIDES[first.side]} moves {listed([squadron.name for squadron in movers], 'or')}, in any order."
        standing = tuple(choice for squadron in movers for choice in _before_sailing(state, squadron))
        return Decision(key(state), first.side, sentence, standing, movable, code=(codes.player(first.side),))
    code = (codes.marker(first.id),)
    if state.underway and state.underway.reorienting:
        sentence = f"{first.name} re-orients: turn it, or choose its heading."
        return Decision(key(state), first.side, sentence, tuple(offers.headings(state, first)), movable)
    if not (reach := charts.reach(state, first)):
        sentence = f"{first.name} {abilities(state, first)}, and must re-orient: turn it, or choose its heading."
        must = (*code, signals.REORIENT)
        return Decision(key(state), first.side, sentence, tuple(offers.headings(state, first)), movable, code=must)
    sentence = f"{first.name} {abilities(state, first)}, or re-orient."
    return Decision(key(state), first.side, sentence, _before_sailing(state, first), movable, reach, code=code)


def _before_sailing(state: State, squadron: Squadron) -> tuple[Choice, ...]:
    action = actions.Reorient(squadron=squadron.id).plain()
    label = f"Re-orient on the spot{', and become irregular' * squadron.in_line}"
    return (*offers.formation_changes(state, squadron), Choice(label, action, (signals.REORIENT,), squadron.id))


def _rest_of_move(state: State, squadron: Squadron, way: Underway) -> Decision:
    plan = courses.planned(state, squadron, way.plan)
    stops = [track for track in tracks(state.sea, state.helm(squadron)) if not track.squares]
    found = courses.distinct([plan, *courses.reformed(state, squadron, plan)])
    choices = [offers.sail(state, squadron, course) for course in found]
    choices[0] = replace(choices[0], assumed=not plan.incidents)
    reach = charts.reach(state, squadron)
    if reach:
        choices += offers.formation_changes(state, squadron)
    for stop in courses.plain_courses(state, squadron, stops):
        if stop.gist != plan.gist:
            choices.append(offers.sail(state, squadron, stop, (signals.compass(stop.end.heading),)))
    sentence = f"{squadron.name} {abilities(state, squadron) if reach else 'may still form line'}, or end its move."
    return Decision(key(state), squadron.side, sentence, tuple(choices), (squadron.id,), reach)


def _broadside(state: State, gunners: list[Squadron]) -> Decision:
    first = gunners[0]
    targets = state.enemies_in(first.square, first.side)
    attacking = state.underway is not None and state.squadron(state.underway.squadron).side == first.side
    verb = ("fire" if len(gunners) > 1 else "fires") + (" first" if attacking else " back")
    return Decision(
        key(state),
        first.side,
        f"{listed([gunner.name for gunner in gunners])} {verb} in {first.place}.",
        tuple(_fire(state, gunner, target) for gunner in gunners for target in targets),
        shapes=_course_to_come(state),
        role="attacker" if attacking else "defender",
    )


def _course_to_come(state: State) -> tuple[Shape, ...]:
    """What is left of the interrupted move, which the fight will leave irregular."""
    if (way := state.underway) is None or not (mover := state.squadron(way.squadron)).ships:
        return ()
    plan = courses.planned(state, replace(mover, in_line=False), way.plan)
    return charts.course(state.arena.slabs, plan, mover.side) if plan.squares[1:] else ()


def _fire(state: State, gunner: Squadron, target: Squadron) -> Choice:
    shot = combat.broadside(state, gunner, target)
    return Choice(
        f"Fire at {target.name}: {gunnery.terms(shot)}",
        actions.Fire(squadron=gunner.id, target=target.id).plain(),
        (codes.marker(target.id),),
        gunner.id,
        target.id,
        gunnery.in_words(shot.sunk),
    )
