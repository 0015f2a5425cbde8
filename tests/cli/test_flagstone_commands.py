import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


@pytest.fixture
def vectors(shared):
    return json.loads((shared / "rules/vectors.json").read_text())


def test_moves_equal_the_vectors(vectors):
    for case in vectors["flagstone_moves"]:
        flags = [word for key in ("grid", "at", "heading", "wind", "formation") for word in (f"--{key}", case[key])]
        assert json.loads(run("moves", "flagstone", *flags, "--json").stdout) == {"ends": case["ends"]}


def test_odds_equal_the_vectors(vectors):
    for case in vectors["flagstone_odds"]:
        counts = [f"--{key.replace('_', '-')}={case[key]}" for key in ("ships", "target_ships", "target_fights")]
        switches = [f"--{key.replace('_', '-')}" for key in ("line", "raking", "target_irregular") if case[key]]
        answer = json.loads(run("odds", "flagstone", *counts, *switches, "--json").stdout)
        assert answer["sunk"] == pytest.approx(case["sunk"], abs=1e-12)


def test_lone_ships_are_irregular_whatever_the_flags_say():
    answer = run("odds", "flagstone", "--ships", 1, "--line", "--target-ships", 1, "--json")
    assert json.loads(answer.stdout)["sunk"][1] == pytest.approx(3 / 6 * 4 / 6)


def test_without_json_the_answers_are_for_people():
    assert run("moves", "flagstone", "--at", "f4", "--heading", "ne").stdout == "G5   N NE E\n"
    assert "can only re-orient" in run("moves", "flagstone", "--at", "F4", "--heading", "N").stdout
    odds = run("odds", "flagstone", "--ships", 4, "--target-ships", 3, "--line").stdout
    assert "4 dice hit on 3+ (+1 in line), saved on 4+" in odds
    assert "16/81" in odds


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("moves flagstone --at M9 --heading E", "runs from A1 to L8"),
        ("moves flagstone --grid 12 --at F4 --heading E", "columns x rows"),
        ("moves flagstone --grid 0x8 --at A1 --heading E", "from 1 to 100"),
        ("moves flagstone --at F4 --heading ENE", "'ENE' is not one of"),
        ("odds flagstone --ships 0 --target-ships 3", "--ships"),
        ("odds flagstone --ships 4 --target-ships 3 --target-fights -1", "--target-fights"),
    ],
)
def test_a_mistake_gets_one_message_that_names_it(words, cause):
    answer = run(*words.split(), "--json")
    assert (answer.exit_code in (1, 2), answer.stdout) == (True, "")
    assert cause in answer.stderr
