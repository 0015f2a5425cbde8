import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.simulator.scene import Miniature, Scene
from companion.simulator.tables import demo_table


def two_ships():
    scene = Scene(demo_table())
    scene.put(10, 6, 4, 350, "#ff0000")
    scene.put(11, 18, 12, 180, "blue")
    return scene


@pytest.fixture
def scene():
    return two_ships()


def place(scene, id):
    miniature = scene.miniatures[id]
    return miniature.x, miniature.y, miniature.heading


@given(st.floats(0, 36), st.floats(0, 24), st.floats(0, 359), st.integers(1, 40))
def test_a_move_lands_exactly_within_a_second_at_any_frame_rate(x, y, heading, frames):
    scene = two_ships()
    scene.move(10, x, y, heading)
    assert scene.busy
    assert place(scene, 10) == (6, 4, 350)
    for _ in range(frames):
        scene.advance(1 / frames)
    assert scene.miniatures[10] == Miniature(10, x, y, heading, "#ff0000")
    assert list(scene.miniatures) == [11, 10]
    assert (scene.busy, scene.held, scene.snapshot()[1]) == (False, None, None)


def test_a_drag_follows_only_the_latest_place(scene):
    scene.pick_up(10)
    for step in range(200):
        scene.carry(step / 10, 9)
    scene.advance(0.4)
    assert (scene.busy, scene.held, place(scene, 10)) == (False, 10, (19.9, 9, 350))
    assert scene.miniatures[10].lift > 0.5


def test_a_drop_clears_the_ship_in_a_fifth_of_a_second(scene):
    scene.pick_up(11)
    scene.carry(18, 10)
    scene.advance(1)
    scene.set_down(18, 10)
    scene.carry(1, 1)
    scene.advance(0.2)
    hand = scene.snapshot()[1]
    assert (scene.held, place(scene, 11)) == (None, (18, 10, 180))
    assert math.dist((hand.x, hand.y), (18, 10)) > 4


def test_a_ship_turns_the_short_way(scene):
    scene.move(10, 9, 9, 10)
    while scene.busy:
        scene.advance(0.02)
        assert not 10.001 < scene.miniatures[10].heading < 349.999


def test_an_abandoned_drag_is_put_back(scene):
    scene.pick_up(10)
    scene.carry(20, 20)
    scene.advance(1)
    scene.move(11, 3, 3)
    scene.advance(2)
    assert (place(scene, 10), place(scene, 11)) == ((6, 4, 350), (3, 3, 180))


def test_a_ship_that_is_taken_off_is_gone_for_later_gestures_too(scene):
    scene.take_off(10)
    scene.move(10, 9, 9)
    scene.advance(2)
    assert (list(scene.miniatures), scene.busy) == ([11], False)


def test_put_and_clear_act_at_once_even_in_mid_gesture(scene):
    scene.move(10, 30, 20)
    scene.advance(0.4)
    scene.put(10, 1, 2, 3)
    scene.advance(1)
    assert place(scene, 10) == (1, 2, 3)
    scene.move(11, 5, 5)
    scene.advance(0.4)
    scene.clear()
    assert (scene.snapshot(), scene.busy, scene.held) == (((), None), False, None)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda scene: scene.put(3, 1, 1), "no piece with marker 3"),
        (lambda scene: scene.put(12, 1, 1, 0, "plaid"), "not a colour"),
        (lambda scene: scene.pick_up(12), "no miniature with marker 12"),
        (lambda scene: scene.take_off(12), "no miniature with marker 12"),
        (lambda scene: scene.move(10, math.nan, 1), "finite"),
        (lambda scene: scene.move(10, 1, 1, math.inf), "finite"),
        (lambda scene: scene.carry(1e300, 1), "nowhere near"),
        (lambda scene: scene.set_down(1, 1), "holds no miniature"),
        (lambda scene: scene.advance(-1), "cannot advance"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(scene, mistake, complaint):
    with pytest.raises(ValueError, match=complaint):
        mistake(scene)
    assert (scene.miniatures, scene.busy) == (two_ships().miniatures, False)
