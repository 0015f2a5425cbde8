"""Dice that are each tested alone, with the same chance."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from companion.games.decisions import Luck


def chances(count: int, each: Fraction) -> list[Fraction]:
    """Of each number of successes, from none to all."""
    return [comb(count, passes) * each**passes * (1 - each) ** (count - passes) for passes in range(count + 1)]


def luck(seat: int, passed: Sequence[bool], each: Fraction, unit: str) -> Luck:
    return Luck(seat, sum(passed), float(len(passed) * each), float(len(passed) * each * (1 - each)), unit)
