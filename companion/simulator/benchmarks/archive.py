"""How long the shelf takes with very many matches on it, or with one very long one."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.games import GAMES
from companion.games.dice import GivenDice
from companion.matches import exporting, importing, replay, shelf
from companion.matches.log import Log
from companion.matches.match import Match, Step
from companion.referee.commands import NewMatch, Player
from companion.referee.referee import new_header
from companion.simulator.benchmarks import Figure
from companion.simulator.selfplay import play_out
from companion.simulator.tables import demo_table

_SAMPLES = 20
# Of each match on the shelf. The list reads no entry, and whole matches would fill the card that is being measured.
_KEPT = 10
_AIM = "under 200"


def run(matches: int = 1000, entries: int = 5000) -> list[Figure]:
    """By the clock, up to the JSON's text. A time for the list or a step is the slowest of 20."""
    with TemporaryDirectory() as folder:
        here, elsewhere = Path(folder, "here"), Path(folder, "elsewhere")
        last = _fill(here, matches, entries)
        starting = _milliseconds(lambda: Log(here).close())
        with closing(Log(here)) as log, closing(Log(elsewhere)) as other:
            listing = max(_milliseconds(lambda: json.dumps(shelf.listing(log))) for _ in range(_SAMPLES))
            search = max(
                _milliseconds(lambda: json.dumps(shelf.listing(log, "patrol paused"))) for _ in range(_SAMPLES)
            )
            steps = range(entries - 1, 0, -max(1, entries // _SAMPLES))
            step = max(_milliseconds(partial(_open_step, log, last, number)) for number in steps)
            exported = _milliseconds(partial(exporting.as_json, log, last))
            imported = _milliseconds(partial(importing.import_match, other, exporting.as_json(log, last)))
    return [
        Figure(f"List {matches:,} matches", listing, "ms", _AIM),
        Figure("Search them", search, "ms", _AIM),
        Figure(f"Open a step of {entries:,} among them", step, "ms", _AIM),
        Figure("Check that log at the start", starting, "ms"),
        Figure(f"Export {entries:,} entries, in the worker", exported, "ms"),
        Figure("Import and replay them, in the worker", imported, "ms"),
    ]


def _fill(folder: Path, matches: int, entries: int) -> int:
    """Gives the id of the long match, which is the live one."""
    played = [play_out(new_header(demo_table(), NewMatch(game=game, players=[Player()] * 2)), seed=1) for game in GAMES]
    long = _dithering(played[0], entries)
    with closing(Log(folder)) as log:
        for number in range(matches - 1):
            match = played[number % len(played)]
            log.create(match.header, match.entries[:_KEPT], live=False)
        return log.create(long.header, long.entries, live=True)


def _dithering(played: Match, entries: int) -> Match:
    """A long match that replays: its second action is made and taken back, again and again."""
    match, again = Match(played.header, played.entries[:2]), played.entries[2]
    assert again.action is not None
    while len(match.entries) < entries:
        if len(match.entries) % 2:
            match.undo("page")
        else:
            match.commit([Step(again.action)], GivenDice(again.faces), "page")
    return match


def _open_step(log: Log, match: int, number: int) -> str:
    return json.dumps(replay.match_scene(log, match, number))


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
