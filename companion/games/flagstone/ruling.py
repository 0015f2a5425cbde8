"""The working notes of one action: the state so far, and what has happened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from companion.games.decisions import Event, Luck
from companion.games.dice import Dice, Die, Throw
from companion.games.flagstone.state import Squadron, State


@dataclass
class Ruling:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def change(self, squadron: Squadron) -> None:
        self.state = self.state.with_squadron(squadron)

    def roll(self, seat: int, label: str, count: int = 1) -> tuple[Die, ...]:
        return self.dice.roll([Throw(seat, 6, label)] * count)


def luck(seat: int, passed: Sequence[bool], chance: Fraction, unit: str) -> Luck:
    return Luck(seat, sum(passed), float(len(passed) * chance), float(len(passed) * chance * (1 - chance)), unit)
