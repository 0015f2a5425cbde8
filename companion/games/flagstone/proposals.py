"""What a player means by setting a squadron down."""

from dataclasses import dataclass, replace
from itertools import groupby

from companion.games import codes
from companion.games.decisions import Choice, Decision, Placement, Proposal
from companion.games.flagstone import choices, courses, mustering, offers, order_of_play, signals
from companion.games.flagstone.compass import Heading, Square
from companion.games.flagstone.courses import Course
from companion.games.flagstone.helm import Track, obstacle, tracks
from companion.games.flagstone.sightings import Sighting, Stances
from companion.games.flagstone.state import Squadron, State
from companion.games.geometry import square_name
from companion.games.refusals import Refusal
from companion.games.words import listed


@dataclass(frozen=True)
class _Landing:
    """A squadron that has been set down, with the squares that it was walked through first."""

    state: State
    squadron: Squadron
    sighting: Sighting
    walk: list[Square]

    @property
    def tracks(self) -> list[Track]:
        found = tracks(self.state.sea, self.state.helm(self.squadron))
        return [track for track in found if track.end.square in self.sighting.squares]

    def courses(self, square: Square, heading: Heading | None = None) -> list[Course]:
        """None for re-orienting."""
        arriving = [each for each in self.tracks if each.end.square == square and heading in (None, each.end.heading)]
        walked = courses.by_way_of(arriving, [each for each in self.walk if each != square])
        return courses.plain_courses(self.state, self.squadron, walked)


def propose(state: State, placement: Placement) -> Proposal | None:
    if state.result or placement.piece not in state.arena.bases:
        return None
    if state.deploying:
        return mustering.propose(state, placement)
    squadron = state.find(placement.piece)
    if squadron is None or not squadron.ships or placement.at is None:
        return None
    sighting = Sighting.of(state.arena, placement, placement.at)
    if _waits_on_its_course(state, squadron, sighting.squares[0]):
        return None
    order_of_play.check_turn(state, squadron)
    walk = [square for square, _ in groupby(state.arena.slabs.square(stance.at) for stance in placement.via)]
    return _move(_Landing(state, squadron, sighting, walk))


def _waits_on_its_course(state: State, squadron: Squadron, square: Square) -> bool:
    """The mover's miniature may stand anywhere on the rest of its course while the fight is fought."""
    way = state.underway
    if state.fight is None or way is None or way.squadron != squadron.id:
        return False
    return square in courses.planned(state, squadron, way.plan).squares


def _move(landing: _Landing) -> Proposal:
    state, squadron, sighting = landing.state, landing.squadron, landing.sighting
    open_to = [(track.end.square, track.end.heading) for track in landing.tracks]
    if not state.helm(squadron).sailed and squadron.square in sighting.squares:
        open_to += [(squadron.square, squadron.heading.turned(eighths)) for eighths in range(8)]
    if not open_to:
        raise _out_of_reach(state, squadron, sighting.squares[0])
    stances = [(square, way) for square in sighting.squares for way in sighting.headings if (square, way) in open_to]
    if not stances:
        return _which_heading(landing, open_to)
    if doubt := sighting.doubt(stances):
        code = (codes.CLOSE_CALL, codes.marker(squadron.id))
        return _proposal(landing, stances[0], f"{squadron.name} {doubt}", _each_of(landing, stances), code)
    return _plain_move(landing, *stances[0])


def _plain_move(landing: _Landing, square: Square, heading: Heading) -> Proposal:
    state, squadron = landing.state, landing.squadron
    where = f"{square_name(*square)}, facing {heading.name}"
    offered = _each_of(landing, [(square, heading)])
    found = landing.courses(square, heading)
    # A player who did not press meant the path with no dice on it, unless a fight was there to be had.
    assumed = not found or not (found[0].incidents or found[-1].clashes)
    offered[0] = replace(offered[0], assumed=assumed)
    if not found:
        return _proposal(landing, (square, heading), f"{squadron.name} re-orients in {where}.", offered)
    variants = courses.distinct([*found, *(each for one in found for each in courses.reformed(state, squadron, one))])
    offered += [offers.sail(state, squadron, course) for course in variants[len(found) :]]
    offered += offers.pause(state, squadron, found[0])
    # What looks like a walk may have been a square tried and thought better of, so the other paths stay open.
    others = courses.distinct([*variants, *replace(landing, walk=[]).courses(square, heading)])[len(variants) :]
    offered += [offers.sail(state, squadron, course) for course in others]
    verb = "sails to" if found[0].squares[1:] else "ends its move in"
    question = f": {len(found)} paths differ, so choose one" if found[1:] else ", as it was walked" * bool(others)
    return _proposal(landing, (square, heading), f"{squadron.name} {verb} {where}{question}.", offered)


def _which_heading(landing: _Landing, open_to: Stances) -> Proposal:
    """It was placed by hand with no heading, or stands on one that it cannot have there."""
    state, squadron, sighting = landing.state, landing.squadron, landing.sighting
    square = next(each for each in sighting.squares if any(each == end for end, _ in open_to))
    place = square_name(*square)
    headings = list(dict.fromkeys(heading for end, heading in open_to if end == square))
    code: tuple[str, ...] = ()
    if sighting.headings:
        seen, code = sighting.headings[0], (codes.ILLEGAL, codes.marker(squadron.id))
        headings.sort(key=seen.off)
        others = listed([heading.name for heading in sorted(headings)], "or")
        sentence = f"{squadron.name} cannot reach {place} facing {seen.name}. It may face {others} there."
    else:
        sentence = f"Which way does {squadron.name} face in {place}?"
    offered = _each_of(landing, [(square, heading) for heading in headings])
    for course in landing.courses(square)[:1]:
        offered += offers.pause(state, squadron, course)
    return _proposal(landing, (square, headings[0]), sentence, offered, code)


def _each_of(landing: _Landing, stances: Stances) -> list[Choice]:
    """Each path to each stance, or re-orienting."""
    state, squadron = landing.state, landing.squadron
    offered = []
    for square, heading in stances:
        telling = landing.sighting.telling(stances, square, heading)
        if found := landing.courses(square, heading):
            offered += [offers.sail(state, squadron, course, telling) for course in found]
        else:
            offered.append(replace(offers.reorient(state, squadron, heading), code=(signals.REORIENT, *telling)))
    return offered


def _proposal(
    landing: _Landing, stance: tuple[Square, Heading], sentence: str, offered: list[Choice], code: tuple[str, ...] = ()
) -> Proposal:
    state, squadron = landing.state, landing.squadron
    shapes = tuple(dict.fromkeys(shape for choice in offered for shape in choice.shapes))
    decision = Decision(choices.key(state), squadron.side, sentence, tuple(offered), (squadron.id,), shapes, code=code)
    at, degrees = state.arena.slabs.stance(*stance)
    return Proposal(decision, at, heading=degrees)


def _out_of_reach(state: State, squadron: Squadron, square: Square) -> Refusal:
    slabs, helm = state.arena.slabs, state.helm(squadron)
    within = [slabs.point(track.end.square) for track in tracks(state.sea, helm)]
    instead = min(within, key=slabs.point(square).distance, default=None)
    if fault := obstacle(state.sea, square):
        return Refusal(fault.rule, f"{squadron.name} {fault.words}.", instead=instead)
    near = within and max(abs(here - there) for here, there in zip(helm.square, square, strict=True)) <= helm.points
    why = "must sail a square before each 45° turn" if near else choices.abilities(state, squadron)
    start = f"from {squadron.place} facing {squadron.heading.name}, it {why}"
    return Refusal("reach", f"{squadron.name} cannot reach {square_name(*square)}: {start}.", instead=instead)
