"""What the referee, the log, the page, the box and self-play need from a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from companion.games.board import Board, Guide
from companion.games.decisions import Action, Choice, Decision, Event, Placement, Proposal, Result
from companion.games.dice import Chance, Dice
from companion.games.geometry import Area, Point
from companion.games.options import Option, Value
from companion.games.printables import Token

State = TypeVar("State")


@dataclass(frozen=True)
class Setup:
    """What is fixed for a whole match. `bases` gives the base's diameter for each marker that the table knows.

    Markers in `tokens` are on flat tiles, and so are never ships.
    With `line_up` the game chooses markers and places for the fleets; without, it waits for them to be set down.
    """

    area: Area
    bases: Mapping[int, float]
    seats: int
    options: Mapping[str, Value]
    line_up: bool = True
    tokens: frozenset[int] = frozenset()


class Game(Protocol[State]):
    """A reducer over a frozen state. Methods raise `Malformed` for nonsense and `Refusal` for a breach of the rules."""

    name: str
    title: str
    # Raised whenever a logged match might no longer replay to the same states.
    revision: int
    # A name for each seat that the game can have, and how many it needs.
    sides: tuple[str, ...]
    fewest_seats: int
    options: tuple[Option, ...]

    def printables(self, markers: Sequence[int]) -> tuple[Token, ...]:
        """The tokens that the game would use, on a table whose pieces have these markers."""

    def start(self, setup: Setup) -> State: ...

    def decisions(self, state: State) -> tuple[Decision, ...]:
        """What is pending: at most one for each seat, and none once the match is over."""

    def concessions(self, state: State) -> tuple[Choice, ...]:
        """Ways to stop that are open at any time, such as resigning."""

    def play(self, state: State, action: Action, dice: Dice) -> tuple[State, tuple[Event, ...]]: ...

    def propose(self, state: State, placement: Placement) -> Proposal | None:
        """What setting a piece down would mean; None where the game has no interest in it."""

    def corrections(self, state: State, piece: int) -> tuple[Choice, ...]:
        """Ways in which the players may overrule what the game holds about a piece."""

    def relocation(self, placement: Placement) -> Action | None:
        """The correction, if there is one, that takes a placement as the truth outside the order of play."""

    def result(self, state: State) -> Result | None: ...

    def board(self, state: State) -> Board: ...

    def guide(self, state: State, piece: int, at: Point | None = None) -> Guide | None:
        """What a piece can do from its ruled place, or from a proposed one."""

    def stand_in(self, state: State, decision: Decision, chance: Chance) -> Action:
        """An answer that plays to win."""

    def save(self, state: State) -> dict[str, Any]:
        """JSON for the log. What `Setup` holds need not be repeated."""

    def load(self, setup: Setup, saved: Mapping[str, Any]) -> State:
        """Reads what `save` wrote, in this revision or any earlier one."""
