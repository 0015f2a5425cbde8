"""Four hours of play at speed, and a table that is left alone."""

import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing

import pytest

from companion.cli import wiring
from companion.games import GAMES
from companion.referee.commands import NewMatch, Player
from tests.survival.host import Host, usage
from tests.survival.phone import Phone
from tests.survival.studio import Studio
from tests.tabletop import Tabletop
from tests.web.serving import serving

pytestmark = pytest.mark.trial
HOUR = 3600
THINKING = 15  # seconds before each decision


def night(data):
    """Stand-ins play each game in turn through drawn pixels, while phones come and go. Measured every quarter hour.

    The figures include the phones, and the worker at its largest so far. Each game has an hour.
    """
    wiring.Renderer = Studio
    samples, matches, worker = [], 0, 0
    with ExitStack() as stack:
        table = Tabletop(stack, data)
        port = int(stack.enter_context(serving(table.companion)).split(":")[2].strip("/"))
        phones = []
        while table.now < 4 * HOUR:
            match, game = table.view["match"], list(GAMES)[int(table.now / HOUR)]
            if match is None or match["result"] or match["game"] != game:
                if match:
                    assert phones[0].ask(f"/api/matches/{match['id']}/report")[0] == 200
                    worker = max(worker, usage(os.getpid())["worker"])
                table.obey(NewMatch(game=game, players=[Player(stand_in=True)] * 2))
                matches += 1
            if table.now >= len(samples) * HOUR / 4:
                steps = sum(summary.entries for summary in table.companion.log.summaries())
                samples.append({**usage(os.getpid()), "worker": worker, "steps": steps})
                for phone in phones:
                    phone.close()
                phones = [Phone(port, table.companion.codes.join) for _ in range(4)]
                for phone in phones:
                    phone.listen()
            table.wait(THINKING)
            table.settle()
            for phone in phones:
                phone.ask("/api/picture.jpg")
                phone.heard.clear()
        for phone in phones:
            phone.close()
        return samples, matches


def test_four_hours_of_play_leak_nothing(tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        samples, matches = apart.submit(night, tmp_path).result()
    series = {key: [round(sample[key]) for sample in samples] for key in samples[0] if key != "seconds"}
    print(
        f"{matches} matches; every quarter of an hour:", *(f"{key}: {each}" for key, each in series.items()), sep="\n"
    )
    assert matches >= len(GAMES)
    assert max(series["megabytes"]) < 300
    for key, slack in (("megabytes", 20), ("threads", 2), ("files", 6)):
        assert max(series[key][12:]) <= max(series[key][:12]) + slack, key


@pytest.mark.parametrize("game", ["galactic-patrol", "galactica"])
def test_an_idle_table_writes_nothing(tmp_path, game):
    def on_the_card():
        return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in tmp_path.rglob("*")}

    with closing(Host(tmp_path, film="still")) as host:
        phone = host.phone()
        phone.command(type="new", game=game, players=[{}, {}])
        phone.listen()
        time.sleep(5)
        began, files, before, frames = time.monotonic(), on_the_card(), usage(host.process.pid), host.frames()
        time.sleep(20)
        after, seconds, frames = usage(host.process.pid), time.monotonic() - began, host.frames() - frames
        share = (after["seconds"] - before["seconds"]) / seconds
        print(f"{game}, idle: {share:.1%} of a core")
        assert (on_the_card(), frames > 0) == (files, True)
