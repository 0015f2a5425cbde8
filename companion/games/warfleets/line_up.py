"""A marker and a tidy place for each model that the players have not set down themselves."""

from dataclasses import replace

from companion.games.board import Stance
from companion.games.geometry import Disc, Point
from companion.games.refusals import Refusal
from companion.games.warfleets.arena import SIDES, Arena
from companion.games.warfleets.models import Model
from companion.games.warfleets.state import State

# Inches behind a base that its marker's tab takes, and in from the corners that the anchors take.
_TAB = 1.1
_ANCHOR = 3.0
# On the standard table the zones are this far apart. On a smaller one the fleets hang back to keep it.
_APART = 24.0
# Inches between neighbours in a rank, roomiest first.
_GAPS = (4.0, 2.5, 1.5, 0.75, 0.1)


def ranks(arena: Arena) -> list[list[tuple[float, float]]]:
    """Ever tighter sets of places, as (starboard, forward) of a side's edge, each with its best places first."""
    base = max(arena.bases.values())
    front, back = arena.depth - base / 2, base / 2 + _TAB
    first, pitch = max(back, min(front, (arena.across - _APART) / 2)), base + _TAB + 0.4
    lines = [first + pitch * step for step in (*range(0, -12, -1), *range(1, 12))]
    half = arena.frontage / 2 - _ANCHOR - base / 2
    layouts = []
    for gap in _GAPS:
        files = int(half / (base + gap)) if half >= 0 else -1
        abreast = sorted((step * (base + gap) for step in range(-files, files + 1)), key=abs)
        layouts.append([(aside, line) for line in lines if back <= line <= front for aside in abreast])
    return layouts


def deploy(state: State, side: int) -> State:
    arena, fleet = state.arena, state.reserves[side]
    places = zip(fleet, _markers(state, side), _places(state, side, len(fleet)), strict=False)
    facing = arena.home(side).heading
    models = [Model.new(number, side, design, arena.bases[number], Stance(at, facing)) for design, number, at in places]
    if len(models) < len(fleet):
        raise Refusal("zones", f"There is no marker or no room left to line up the rest of {SIDES[side]}'s fleet.")
    reserves = tuple(() if seat == side else each for seat, each in enumerate(state.reserves))
    return replace(state, models=state.models.changed(*models), reserves=reserves)


def _markers(state: State, side: int) -> list[int]:
    """11, 12, 13 for the first side and 21, 22, 23 for the second where the table allows, as they read best."""
    spare = [number for number in state.arena.bases if not state.models.find(number) and number not in state.unclaimed]
    return sorted(spare, key=lambda number: (number // 10 % 2 == side, number % 10 == 0, number))


def _places(state: State, side: int, count: int) -> list[Point]:
    """The roomiest single rank that holds them all, or else the roomiest block."""
    radius = max(state.arena.bases.values()) / 2

    def free(layout: list[tuple[float, float]]) -> list[Point]:
        spots = (state.arena.spot(side, *place) for place in layout)
        return [at for at in spots if not state.models.within(Disc(at, radius), _TAB)]

    layouts = ranks(state.arena)
    single = [[place for place in layout if place[1] == layout[0][1]] for layout in layouts[:-1]]
    return next((spots for layout in (*single, *layouts) if len(spots := free(layout)) >= count), [])
