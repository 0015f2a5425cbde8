"""A course, a change of formation or a new heading as a choice: its words, its code for the box and its odds."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from companion.games import codes
from companion.games.board import Odds
from companion.games.decisions import Choice
from companion.games.flagstone import charts, courses, gunnery, signals
from companion.games.flagstone.actions import Reorient, Sail
from companion.games.flagstone.compass import Heading
from companion.games.flagstone.courses import Change, Clash, Course, Roll
from companion.games.flagstone.helm import TURNS, Order, obey
from companion.games.flagstone.state import Squadron, State
from companion.games.geometry import square_name
from companion.games.words import counted, listed

# Words for the page, and codes for the box.
_Told = tuple[str, tuple[str, ...]]
_CHANGES = {Order.FORM_LINE: ("form line", signals.LINE), Order.BREAK_LINE: ("break line", signals.IRREGULAR)}


def sail(state: State, squadron: Squadron, course: Course, telling: tuple[str, ...] = ()) -> Choice:
    """`telling` is more for the box to show, where the square or the heading is in question."""
    place, heading = square_name(*course.end.square), course.end.heading
    if not course.squares[1:]:
        start, code = f"End the move in {place}", codes.END_TURN
    else:
        start, code = f"Sail {'on ' * bool(state.helm(squadron).sailed)}to {place}", signals.SAIL
    happenings = list(_happenings(course))
    tail = f": {', '.join(words for words, _ in happenings)}" if happenings else ""
    return Choice(
        f"{start}, facing {heading.name}{' into the wind' * (heading is state.sea.wind)}{tail}",
        Sail(squadron=squadron.id, orders=course.orders).plain(),
        (code, *telling, *(part for _, parts in happenings for part in parts)),
        squadron.id,
        odds=_odds(squadron, course),
        shapes=charts.course(state.arena.slabs, course, squadron.side),
    )


def pause(state: State, squadron: Squadron, course: Course) -> list[Choice]:
    """The same course with the move left open, if there could be more to it. A fight leaves it open anyway."""
    if course.clashes or not course.squares[1:]:
        return []
    # The last turn waits, since the squadron may yet go another way.
    cut = len(course.orders) - (course.orders[-1] in TURNS)
    orders = (*course.orders[:cut], Order.PAUSE, *course.orders[cut:])
    if not courses.can_go_on(state, squadron, courses.chart(state, squadron, orders[:cut]).end):
        return []
    label = f"Sail as far as {square_name(*course.end.square)}, and go on from there"
    action = Sail(squadron=squadron.id, orders=orders).plain()
    return [replace(sail(state, squadron, course), label=label, action=action, code=(signals.PAUSE,))]


def formation_changes(state: State, squadron: Squadron) -> list[Choice]:
    """Where the squadron stands, with more of its move to come."""
    helm = state.helm(squadron)
    when = "here" if helm.sailed else "before sailing"
    labels = {Order.FORM_LINE: f"Form line {when}, for one point", Order.BREAK_LINE: f"Break line {when}"}
    return [
        Choice(labels[order], Sail(squadron=squadron.id, orders=(order, Order.PAUSE)).plain(), (code,), squadron.id)
        for order, (_, code) in _CHANGES.items()
        if courses.forbids(state, squadron, helm, order) is None and obey(state.sea, helm, order).most_squares
    ]


def reorient(state: State, squadron: Squadron, heading: Heading, telling: tuple[str, ...] = ()) -> Choice:
    verb = "Stay facing" if heading is squadron.heading else "Re-orient to face"
    return Choice(
        f"{verb} {heading.name}{', into the wind' * (heading is state.sea.wind)}",
        Reorient(squadron=squadron.id, heading=heading.name).plain(),
        (*telling, signals.compass(heading)),
        squadron.id,
        shapes=(charts.arrow(state.arena.slabs, squadron.square, heading, squadron.side),),
    )


def headings(state: State, squadron: Squadron) -> list[Choice]:
    """Clockwise from its own."""
    return [reorient(state, squadron, squadron.heading.turned(eighths)) for eighths in range(8)]


def _happenings(course: Course) -> Iterator[_Told]:
    """In the order in which they would happen, with rolls that follow one another told together."""
    for kind, run in groupby(course.happenings, type):
        happenings = list(run)
        if kind is Roll:
            places = listed(list(dict.fromkeys(square_name(*each.square) for each in happenings)))
            yield f"{counted(len(happenings), 'disorder roll')} in {places}", (signals.rolls(len(happenings)),)
        for each in happenings:
            if isinstance(each, Clash):
                yield _clash(each)
            elif isinstance(each, Change):
                words, code = _CHANGES[each.order]
                yield f"{words} in {square_name(*each.square)}", (code,)


def _clash(clash: Clash) -> _Told:
    words, code = [], list[str]()
    for enemy in clash.enemies:
        words.append(f"{'rake' if clash.rakes(enemy) else 'fight'} {enemy.name}")
        code += [signals.RAKE] * clash.rakes(enemy) + [codes.marker(enemy.id)]
    return f"{listed(words, 'or')} in {square_name(*clash.square)}", tuple(code)


def _odds(squadron: Squadron, course: Course) -> tuple[Odds, ...]:
    """Of its first broadside, if there is only one target for that."""
    if not course.clashes or len((clash := course.clashes[0]).enemies) > 1:
        return ()
    return gunnery.in_words(clash.sunk(squadron.ships, clash.enemies[0]))
