"""How long the companion takes to answer a page that reviews a very long match, and one that shows the records."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.games import GAMES
from companion.matches import replay
from companion.matches.log import Log
from companion.matches.match import Match
from companion.matches.records import Entry
from companion.matches.report import match_report
from companion.matches.standings import standings
from companion.referee.commands import NewMatch, Player
from companion.referee.referee import new_header
from companion.simulator.benchmarks import Figure
from companion.simulator.selfplay import play_out
from companion.simulator.tables import demo_table

# As many steps as the page asks for at once.
_CHAPTER = 50
_SAMPLES = 20
_AIM = "under 200"


def run(entries: int = 5000, matches: int = 1000) -> list[Figure]:
    """Each figure is the slowest game's, up to the JSON's text. It is CPU time, but for the wait on the worker."""
    played = [_played(name) for name in GAMES]
    with TemporaryDirectory() as folder, closing(Log(Path(folder))) as log:
        long = [log.create(match.header, drawn_out(match, entries), live=False) for match in played]
        places = [(match, step) for match in long for step in range(entries - 1, 0, -max(1, entries // _SAMPLES))]
        opening = max(_milliseconds(partial(_open, log, *place)) for place in places)
        stepping = max(_milliseconds(partial(replay.match_scene, log, *place)) for place in places)
        reports = [partial(match_report, log, match) for match in long]
        first = max(_milliseconds(report, time.perf_counter) for report in reports)
        again = max(map(_milliseconds, reports))
        shortest = min(played, key=lambda match: len(match.entries))
        by_people = [replace(entry, stand_ins=frozenset()) for entry in shortest.entries]
        for number in range(matches - len(long)):
            log.create(replace(shortest.header, players=(f"{number % 7}", f"{7 + number % 5}")), by_people, live=False)
        while standings(log)["uncounted"]:
            pass
        records = _milliseconds(partial(standings, log))
    return [
        Figure(f"Open the review of {entries:,} entries, slowest", opening, "ms", _AIM),
        Figure("Any step of it, slowest", stepping, "ms", _AIM),
        Figure("Its report, first time, in the worker", first, "ms"),
        Figure("Its report again", again, "ms"),
        Figure(f"The records of {matches:,} matches", records, "ms", _AIM),
    ]


def drawn_out(match: Match, entries: int) -> list[Entry]:
    """No real match is so long: this goes through the middle of one again and again. It reads, but does not replay."""
    first, *middle, last = match.entries
    steps = [first, *islice(cycle(middle), entries - 2), last]
    return [replace(entry, number=number) for number, entry in enumerate(steps)]


def _played(game: str) -> Match:
    return play_out(new_header(demo_table(), NewMatch(game=game, players=[Player()] * 2)), seed=1)


def _open(log: Log, match: int, step: int) -> object:
    """All that the page needs before it first draws."""
    start = step - step % _CHAPTER
    return replay.match_story(log, match, None, start, start + _CHAPTER), replay.match_scene(log, match, step)


def _milliseconds(answer: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    json.dumps(answer())
    return 1000 * (clock() - began)
