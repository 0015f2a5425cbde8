"""The demo's helper hand, through drawn pixels."""

import json
from contextlib import ExitStack

import pytest

from companion.referee import commands
from tests.tabletop import Tabletop


@pytest.fixture
def table(tmp_path):
    with ExitStack() as stack:
        yield Tabletop(stack, tmp_path)


def roll_for_first_turn(table, faces):
    table.obey(commands.Choose(choice=table.view["match"]["prompts"][0]["choices"][0]["id"], dice=faces))


def test_a_stand_ins_miniature_is_moved_for_it(table):
    table.new_match(stand_ins=[1], ships=1)
    roll_for_first_turn(table, [1, 1, 6, 6])
    for _ in range(3):
        table.wait(3)
    table.settle()
    ruled, miniature = table.match.state.ship(21).at, table.scene.miniatures[21]
    assert (miniature.x, miniature.y) == ruled == pytest.approx((21, 12), abs=0.5)
    assert table.view["match"]["notices"] == []


def test_a_ship_dragged_off_the_table_leaves_a_fleet_that_is_deploying_and_returns_to_one_in_play(table):
    table.new_match(ships=2)
    for ship in (11, 21):
        table.demo.hand(json.dumps({"do": "take-off", "piece": ship}))
        table.run(2.5)
    roll_for_first_turn(table, [6, 6, 1, 1])
    table.demo.hand(json.dumps({"do": "take-off", "piece": 12}))
    table.run(3)
    assert set(table.scene.miniatures) == {ship.id for ship in table.match.state.ships} == {12, 22}
