"""Where the enemy's ships are likely to lie, worked out from the announcements alone.

Each ship is weighed by itself, over every place that it could have. That is rougher than weighing whole
formations, and far quicker.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from companion.games.galactica.cells import CELLS, HEADINGS, Cell
from companion.games.galactica.fleet import Ship
from companion.games.galactica.rules import CYLONS, MOST_OVERHANG
from companion.games.galactica.state import Call, Moved, Shot

Weights = NDArray[np.float64]

# How much likelier a place is if it covers a hit, or if it could be in formation with a ship that has shown itself.
_UNDER_A_HIT = 40.0
_ABREAST = 3.0
_LANES_ABREAST = 4
_INDEX = {cell: index for index, cell in enumerate(CELLS)}


def chances(target: int, lengths: Sequence[int], calls: Sequence[Call]) -> dict[int, Weights]:
    """For each of the target's ships that may be afloat, the chance of hitting it anew at each of CELLS."""
    outcomes = [call.outcome for call in calls if isinstance(call, Shot) and call.side != target]
    # Which escorts were sunk is not announced.
    afloat = range(outcomes.count("sunk-capital"), len(lengths) - outcomes.count("sunk-escort"))
    recent, sizes = _since_lost(target, calls), frozenset(lengths[number] for number in afloat)
    by_length = {length: _weigh(target, length, sizes, recent) for length in sizes}
    return {number: by_length[lengths[number]] for number in afloat}


def _since_lost(target: int, calls: Sequence[Call]) -> Sequence[Call]:
    """Only a Human move in a fight is sure to be a short one. After any other, the fleet may be anywhere."""
    for index in reversed(range(len(calls))):
        call = calls[index]
        if isinstance(call, Moved) and call.side == target and (target == CYLONS or not call.in_fight):
            return calls[index + 1 :]
    return calls


def _weigh(target: int, length: int, distances: frozenset[int], calls: Sequence[Call]) -> Weights:
    covers = _covers(length)
    weights, untried = np.ones(len(covers)), np.ones(len(CELLS))
    for call in calls:
        if isinstance(call, Moved):
            if call.side == target:
                weights, untried = _spread(weights, _moves(length, distances)), np.ones(len(CELLS))
        elif call.side == target:
            # A Cylon shot lands within a cell of a Fighter.
            if target == CYLONS:
                weights *= _abreast(length, call.cell, MOST_OVERHANG + 1)
        elif untried[index := _INDEX[call.cell]]:
            untried[index] = 0
            weights *= np.where(covers[:, index], _UNDER_A_HIT if call.outcome == "hit" else 0, 1)
            if call.hit:
                weights *= _abreast(length, call.cell, MOST_OVERHANG)
        weights /= weights.sum() or 1
    return _spread(weights, covers) * untried / (float(weights.sum()) or 1)


def _spread(weights: Weights, matrix: Weights) -> Weights:
    """`weights @ matrix` on this thread: waking BLAS's others takes far longer than so small a product."""
    return np.asarray(np.einsum("r,rc->c", weights, matrix))


@cache
def _places(length: int) -> list[Ship]:
    ships = (Ship(length, cell, heading) for cell in CELLS for heading in ("north", "east"))
    return [ship for ship in ships if ship.on_board]


@cache
def _covers(length: int) -> Weights:
    """A row for each place and a column for each cell."""
    return np.array([[cell in ship.cells for cell in CELLS] for ship in _places(length)], float)


@cache
def _abreast(length: int, cell: Cell, slack: int) -> Weights:
    """Favours the places in a nearby lane that come within `slack` cells of lying level with `cell`."""
    offsets = (ship.stern.offset(ship.heading, cell) for ship in _places(length))
    level = [-slack <= along < length + slack and 0 < abs(across) <= _LANES_ABREAST for along, across in offsets]
    return np.where(level, _ABREAST, 1.0)


@cache
def _moves(length: int, distances: frozenset[int]) -> Weights:
    """Which place (row) a move can take to which (column)."""
    places = {(ship.stern, ship.heading): index for index, ship in enumerate(_places(length))}
    matrix = np.zeros((len(places), len(places)))
    for (stern, heading), start in places.items():
        ends = (places.get((stern.ahead(way, distance), heading)) for way in HEADINGS for distance in distances)
        matrix[start, [end for end in ends if end is not None]] = 1
    return matrix
