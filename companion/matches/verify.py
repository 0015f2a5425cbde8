"""Checks a match against its game's rules: for `companion matches verify`, and for every import."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from companion.games import find_game
from companion.games.dice import GivenDice, MoreDiceNeeded
from companion.games.game import Game
from companion.games.refusals import Malformed, Refusal
from companion.matches.log import Log, LogError
from companion.matches.match import result_name
from companion.matches.rebuild import LOST
from companion.matches.records import Entry, Header


def verify(log: Log, match: int) -> None:
    """Raise LogError unless every entry reads, and each of the current rules replays to its logged state."""
    header, entries = log.header(match), log.entries(match)
    try:
        if len(entries) != log.summary(match).entries:
            raise Malformed("Some of its steps are missing.")
        for _ in checked_states(header, entries):
            pass
    except Malformed as fault:
        raise LogError(str(fault)) from fault


def checked_states(header: Header, entries: Sequence[Entry]) -> Iterator[Any]:
    """The state after each entry. Raises Malformed at the first that does not follow from those before it."""
    if not entries or [entry.number for entry in entries] != list(range(len(entries))):
        raise Malformed("Some of its steps are missing.")
    game, before = find_game(header.game), None
    standing: list[Entry] = []
    # What a lost step did is unknown, and it may have been an undo.
    whole = not any(map(_is_lost, entries))
    for entry in entries:
        with blaming(entry, "cannot be read"):
            state = game.load(header.setup, entry.state)
        with blaming(entry, "does not replay"):
            if entry.revision == game.revision and not any(map(_is_lost, (entry, entries[max(0, entry.number - 1)]))):
                if entry.kind == "undo" and whole:
                    expected = _undone(game, header, standing, entry)
                else:
                    expected = state if entry.kind == "undo" else _played(game, header, before, entry)
                follows = _same(json.loads(json.dumps(game.save(expected))), json.loads(json.dumps(entry.state)))
            else:
                follows = True
            follows = follows and result_name(game, state) == entry.result
        if not follows:
            raise Malformed(f"Step {entry.number} replays to another state than the one logged.")
        if entry.kind == "undo":
            del standing[-1:]
        elif entry.kind != "handover":
            standing.append(entry)
        yield (before := state)


@contextmanager
def blaming(entry: Entry, fault: str) -> Iterator[None]:
    """A game trusts its own states, so a forged one can make it raise anything at all."""
    try:
        yield
    except (Malformed, MoreDiceNeeded, Refusal) as error:
        raise Malformed(f"Step {entry.number} {fault}: {str(error)[:300]}") from error
    except MemoryError:
        raise
    except Exception as error:
        raise Malformed(f"Step {entry.number} {fault}: {repr(error)[:300]}.") from error


def _is_lost(entry: Entry) -> bool:
    return entry.action is None and [event.kind for event in entry.events] == [LOST]


def _played(game: Game[Any], header: Header, before: Any, entry: Entry) -> Any:
    if entry.kind == "start":
        return game.start(header.setup)
    if entry.kind == "handover":
        return before
    if entry.action is None:
        raise Malformed("It has no action.")
    dice = GivenDice(entry.faces)
    state, events = game.play(before, entry.action, dice)
    if [die for event in events for die in event.dice] != [die for event in entry.events for die in event.dice]:
        raise Malformed("Its dice are not those that the rules ask for.")
    return state


def _undone(game: Game[Any], header: Header, standing: Sequence[Entry], undo: Entry) -> Any:
    if len(standing) < 2 or standing[-1].number != undo.takes_back:
        raise Malformed("It does not take back the last action.")
    return game.load(header.setup, standing[-2].state)


def _same(expected: Any, logged: Any) -> bool:
    """Sines differ in their last bit between a Pi and a laptop. A whole number must be one, though: 1.0 is no index."""
    if isinstance(expected, float):
        return type(logged) in (int, float) and math.isclose(expected, logged, abs_tol=1e-6)
    if type(expected) is not type(logged):
        return False
    if isinstance(expected, dict):
        return expected.keys() == logged.keys() and all(_same(value, logged[key]) for key, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(logged) and all(map(_same, expected, logged))
    return bool(expected == logged)
