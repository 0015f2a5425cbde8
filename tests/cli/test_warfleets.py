import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.simulator.benchmarks import warfleets as benchmark


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def test_moves_equal_the_vectors_for_both_template_sets(shared):
    vectors = json.loads((shared / "rules/vectors.json").read_text("utf-8"))["warfleets_moves"]
    assert {vector["templates"] for vector in vectors} == {"inch", "x-wing"}
    for vector in vectors:
        options = "--templates", vector["templates"], "--base", vector["base"], "--json"
        end = json.loads(run("moves", "warfleets", vector["order"], *options).stdout)
        assert end == pytest.approx(vector["end"], abs=1e-4)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("5⬆️, 5⬆️, 5⬆️, 5⬆️", "It ends 21.25 in forward and 0.00 in to starboard, on the same heading."),
        ("1⬅️, 1⬅️, 1⬆️", "It ends 1.00 in astern and 1.27 in to port, turned 180° left."),
        ("H 30 right", "It ends 0.00 in forward and 0.00 in to starboard, turned 30° right."),
    ],
)
def test_moves_speaks_in_words_and_checks_no_limit(order, words):
    assert run("moves", "warfleets", order).stdout == f"{words}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["4↖️"], "no 4 bank-left"),
        (["Cruise"], "needs a template"),
        (["1⬆️", "--base", "0"], "--base"),
        (["1⬆️", "--base", "nan"], "--base"),
        (["1⬆️", "--templates", "cm"], "x-wing"),
    ],
)
def test_a_mistake_gets_one_message(arguments, cause):
    result = run("moves", "warfleets", *arguments, "--json")
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")
    assert cause in result.stderr


def test_self_played_matches_replay_from_the_log(tmp_path):
    played = run("selfplay", "warfleets", "--matches", 2, "--option", "points=150", "--data", tmp_path, "--json")
    assert json.loads(played.stdout)["finished"] == 2
    assert run("matches", "verify", "--data", tmp_path).exit_code == 0


@pytest.mark.trial
def test_500_self_played_matches_finish_and_neither_side_is_favoured():
    played = json.loads(run("selfplay", "warfleets", "--matches", 500, "--seed", 1, "--json").stdout)
    print(played)
    red, blue = played["results"]["Red"], played["results"]["Blue"]
    assert played["finished"] == 500
    assert abs(red - blue) < 3 * (red + blue) ** 0.5


@pytest.mark.trial
def test_ten_times_the_models_take_at_most_15_times_as_long():
    figures = benchmark.run()
    print(*figures, sep="\n")
    assert figures[-1].value <= 15
