import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.games.dice import GivenDice
from companion.games.refusals import Refusal
from companion.matches import replay
from companion.matches.log import Log, LogError, NotInLog
from companion.matches.match import Match, Step
from companion.matches.records import Header
from companion.referee.miniatures import Tolerance
from companion.referee.referee import Referee
from companion.simulator.tables import demo_table
from tests.games.patrol import GAME, PASS, move, setup

FORMAT_1 = Path(__file__).with_name("format-1.sql")


@pytest.fixture
def log(tmp_path):
    with closing(Log(tmp_path)) as opened:
        yield opened


@pytest.fixture
def match(log):
    match = Match.start(Header(GAME.name, setup(), ("Robert'); DROP TABLE entries;--", "Zoë")), log=log)
    match.commit([Step({"type": "begin"})], GivenDice([6, 6, 1, 1]), "page")
    return match


def tamper(log, *statements):
    with closing(sqlite3.connect(log.path)) as db, db:
        for statement in ("DROP TRIGGER IF EXISTS entries_stay", *statements):
            db.execute(statement)


def test_a_match_reads_back_whole(log, match):
    match.commit([Step(move(11, *match.state.ship(11).at.ahead(90, 2)))], GivenDice(), "box")
    match.undo("page")
    again = Match.open(log, match.id)
    assert (again.header, again.state) == (match.header, match.state)
    assert [entry.events for entry in again.entries] == [entry.events for entry in match.entries]


def test_steps_are_committed_together_or_not_at_all(log, match):
    with pytest.raises(Refusal):
        match.commit([Step(PASS), Step(move(21, 0, 0))], GivenDice(), "box")
    assert (len(log.entries(match.id)), len(match.entries), match.state.side) == (2, 2, 0)


def test_undo_walks_back_to_the_start_by_adding_entries(log, match):
    match.commit([Step(PASS)], GivenDice(), "box")
    match.undo("box")
    match.commit([Step(PASS)], GivenDice(), "box")
    match.undo("box")
    match.undo("box")
    assert [entry.takes_back for entry in log.entries(match.id)] == [None, None, None, 2, None, 4, 1]
    assert match.state.deploying
    with pytest.raises(Refusal, match="nothing to undo"):
        match.undo("box")


def test_entries_cannot_be_changed(log, match):
    with closing(sqlite3.connect(log.path)) as db, pytest.raises(sqlite3.IntegrityError, match="never changed"):
        db.execute("UPDATE entries SET body = '{}'")


def test_a_second_program_cannot_overwrite_a_step(log, match):
    Match.open(log, match.id).commit([Step(PASS)], GivenDice(), "box")
    with pytest.raises(LogError, match="Another program"):
        match.commit([Step(PASS)], GivenDice(), "page")


def test_what_was_committed_survives_a_kill(tmp_path, log, match):
    script = f"""
import os, signal, pathlib
from companion.games.dice import GivenDice
from companion.matches.log import Log
from companion.matches.match import Match, Step
Match.open(Log(pathlib.Path({str(tmp_path)!r})), 1).commit([Step({PASS!r})], GivenDice(), "box")
os.kill(os.getpid(), signal.SIGKILL)
"""
    log.close()
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    with closing(Log(tmp_path)) as reopened:
        assert Match.open(reopened, reopened.live()).state.side == 1


@pytest.mark.parametrize("number", [0, 2, -1, 10**30])
def test_a_match_that_is_not_there(log, match, number):
    with pytest.raises(NotInLog):
        Match.open(log, number)


def test_a_file_that_is_no_log_is_named_and_left_alone(tmp_path):
    (tmp_path / "matches.sqlite3").write_bytes(b"shopping list" * 100)
    with pytest.raises(LogError, match=r"matches\.sqlite3 cannot be opened"):
        Log(tmp_path)
    assert (tmp_path / "matches.sqlite3").read_bytes() == b"shopping list" * 100


def test_a_newer_format_is_refused(tmp_path, log):
    tamper(log, "PRAGMA user_version = 99")
    with pytest.raises(LogError, match="newer"):
        Log(tmp_path)


def test_a_damaged_match_neither_hides_the_others_nor_stops_the_table(log, match):
    Match.start(match.header, log=log)
    tamper(log, "UPDATE entries SET body = '{' WHERE match = 2")
    assert [each["game"] for each in replay.match_list(log)] == [None, GAME.name]
    view = Referee(demo_table(), log, Tolerance()).survey().view
    assert (view["match"], "Match 2 cannot be resumed" in view["warnings"][0]) == (None, True)


def test_verify_notices_a_state_that_its_action_does_not_give(log, match):
    replay.verify(log, match.id)
    tamper(log, "UPDATE entries SET body = json_set(body, '$.state.side', 1) WHERE number = 1")
    with pytest.raises(LogError, match="Step 1 replays to another state"):
        replay.verify(log, match.id)
    tamper(log, "UPDATE entries SET body = json_set(body, '$.revision', 0)")
    replay.verify(log, match.id)


def test_a_log_of_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3")) as db:
        db.executescript(FORMAT_1.read_text("utf-8"))
        stored = [json.loads(body) for (body,) in db.execute("SELECT body FROM entries ORDER BY number")]
    with closing(Log(tmp_path)) as log:
        replay.verify(log, 1)
        (listed,) = replay.match_list(log)
        assert (listed["players"], listed["result"], listed["live"]) == (["Zoë", ""], "Red", True)
        for saved, step in zip(stored, replay.match_story(log, 1)["steps"], strict=True):
            assert [event["text"] for event in step["events"]] == [event["text"] for event in saved["events"]]
            ships = [piece for piece in replay.match_scene(log, 1, step["number"])["pieces"] if piece["kind"] == "ship"]
            assert [ship["at"] for ship in ships] == [
                pytest.approx(ship["at"], abs=1e-4) for ship in saved["state"]["ships"]
            ]
