"""A fifth game, as small as one can be: docs/new-game.md walks through it.

Each side rolls to advance its pawn, and the first to the far edge wins. The omens and the lair are secrets.
"""

from dataclasses import dataclass, replace

from companion.games import codes
from companion.games.board import Board, Piece, Side
from companion.games.decisions import Choice, Decision, Event, Result
from companion.games.dice import Throw
from companion.games.game import Game
from companion.games.geometry import Point
from companion.games.refusals import Malformed, OutOfTurn


@dataclass(frozen=True)
class State:
    goal: float
    places: tuple[float, ...]
    turn: int = 0

    @property
    def seat(self):
        return self.turn % len(self.places)


class Race(Game):
    name, title, revision = "race", "The Race", 1
    sides, fewest_seats, options = ("Hare", "Tortoise"), 2, ()
    has_secrets = True

    def start(self, setup):
        return State(setup.area.width, (1.0,) * setup.seats)

    def decisions(self, state):
        run = Choice("Run", {"type": "run"}, (codes.GO,))
        sentence = f"{self.sides[state.seat]} may run."
        return () if self.result(state) else (Decision(f"turn {state.turn}", state.seat, sentence, (run,)),)

    def play(self, state, action, dice):
        if action != {"type": "run"}:
            raise Malformed("A pawn can only run.")
        (die,) = dice.roll([Throw(state.seat, 6, "Run")])
        places = tuple(place + die.face * (seat == state.seat) for seat, place in enumerate(state.places))
        ran = Event("ran", f"{self.sides[state.seat]} runs {die.face}.", state.seat, (die,))
        omen = Event("omen", "An omen, for one pair of eyes.", secret_to=state.seat)
        return replace(state, places=places, turn=state.turn + 1), (ran, omen)

    def result(self, state):
        winner = next((seat for seat, place in enumerate(state.places) if place >= state.goal), None)
        return None if winner is None else Result(winner, f"{self.sides[winner]} wins.")

    def board(self, state):
        pawns = [
            Piece(10 + seat, self.sides[seat], "pawn", seat, Point(place, 5 + 5 * seat), 1, 90, turns_freely=False)
            for seat, place in enumerate(state.places)
        ]
        lair = Piece(50, "A hidden lair", "lair", 0, Point(3, 3), 1, secret_to=0)
        return Board(f"Turn {state.turn + 1}", tuple(Side(name, 0, "") for name in self.sides), (*pawns, lair), ())

    def propose(self, state, placement):
        raise OutOfTurn("Pawns go where the die says.")

    def stand_in(self, state, decision, chance):
        return decision.choices[0].action

    def save(self, state):
        return {"places": list(state.places), "turn": state.turn}

    def load(self, setup, saved):
        return State(setup.area.width, tuple(saved["places"]), saved["turn"])
