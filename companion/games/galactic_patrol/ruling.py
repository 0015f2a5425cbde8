"""The working notes of one action: the state so far, and what has happened."""

from dataclasses import dataclass, field, replace

from companion.games.decisions import Event, Luck
from companion.games.dice import Dice, Die, Throw
from companion.games.galactic_patrol.state import State


@dataclass
class Ruling:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def rate(self, luck: Luck) -> None:
        """Note how the combat went on the roll that settled it, which is the latest."""
        last = max(index for index, event in enumerate(self.events) if event.dice)
        self.events[last] = replace(self.events[last], luck=luck)

    def roll(self, *throws: tuple[int, str]) -> tuple[Die, ...]:
        """One die for each (seat, label)."""
        return self.dice.roll([Throw(seat, self.state.arena.die, label) for seat, label in throws])
