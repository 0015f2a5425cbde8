"""This game's working notes of one action."""

from companion.games.dice import Die, Throw
from companion.games.flagstone.state import Squadron, State
from companion.games.ruling import Notes


class Ruling(Notes[State]):
    def update(self, squadron: Squadron) -> None:
        self.state = self.state.with_squadron(squadron)

    def roll(self, seat: int, label: str, count: int = 1) -> tuple[Die, ...]:
        return self.dice.roll([Throw(seat, 6, label)] * count)
