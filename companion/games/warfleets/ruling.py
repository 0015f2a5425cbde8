"""This game's working notes of one action."""

from collections.abc import Mapping

from companion.games.ruling import Notes
from companion.games.warfleets.state import State


class Ruling(Notes[State]):
    def deal(self, damage: Mapping[int, int]) -> None:
        """It waits for the end phase, so nothing stops working before then."""
        hits = dict(self.state.hits)
        for number, points in damage.items():
            hits[number] = hits.get(number, 0) + points
            if hits[number] <= 0:
                del hits[number]
        self.change(hits=hits)
