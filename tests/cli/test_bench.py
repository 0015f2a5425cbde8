"""The benchmark's accuracy and bookkeeping. Its times are reported, never judged."""

import json

import pytest
from click.testing import CliRunner

from companion.cli import main


@pytest.mark.trial
def test_the_quick_benchmark_plays_three_moves_beside_opencv():
    (case,) = json.loads(CliRunner().invoke(main, ["bench", "--quick", "--json"]).stdout)["cases"]
    tracker, opencv = case["tracker"], case["opencv"]
    assert (case["moves_reported"], case["false_events"], tracker["found"]) == (3, 0, 6)
    assert tracker["inches"] < 0.012
    assert opencv["inches"] < 0.05
    assert case["ratio"] == pytest.approx(opencv["milliseconds"] / tracker["milliseconds"])


@pytest.mark.trial
def test_every_move_is_caught_from_6_to_90_ships_and_720p_to_12_megapixels():
    result = CliRunner().invoke(main, ["bench", "tracker"])
    rows = [line.split() for line in result.stdout.splitlines() if " of 3" in line]
    assert [row[:2] for row in rows][2:] == [["2304x1296", "90"], ["1280x720", "6"], ["4608x2592", "6"]]
    assert [row[-4:] for row in rows] == [["3", "of", "3", "0"]] * 5
