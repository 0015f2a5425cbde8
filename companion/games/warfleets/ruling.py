"""The working notes of one action: the state so far, and what has happened."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from companion.games.decisions import Event
from companion.games.dice import Dice
from companion.games.warfleets.state import State


@dataclass
class Ruling:
    state: State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def deal(self, damage: Mapping[int, int]) -> None:
        """It waits for the end phase, so nothing stops working before then."""
        hits = dict(self.state.hits)
        for number, points in damage.items():
            hits[number] = hits.get(number, 0) + points
            if hits[number] <= 0:
                del hits[number]
        self.change(hits=hits)
