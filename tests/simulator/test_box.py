import queue
import time
from contextlib import closing

import pytest

from companion.simulator.box import BoxFace, SimulatedBox
from hardware import FONT, BoxPins, DiceBox, Press
from tests.hardware.clock import Clock


@pytest.fixture
def bench():
    clock, presses = Clock(), []
    outside = SimulatedBox(BoxPins(), clock.monotonic)
    with closing(DiceBox(BoxPins(), presses.append, outside.factory, outside.clock)) as box:
        yield outside, box, clock, presses


def test_the_face_is_read_from_the_pins(bench):
    outside, box, _, _ = bench
    assert outside.read() == BoxFace(("", ""), "  ", False, False, None)
    box.show("17", attacker=False, defender=True)
    assert outside.read() == BoxFace(("bc", "abc"), "17", False, True, None)
    outside.factory.pin(BoxPins().attacker_digit[6]).state = 1
    assert outside.read().text == "?7"


def test_every_character_reads_back(bench):
    outside, box, _, _ = bench
    for left, right in zip(FONT, reversed(list(FONT)), strict=True):
        box.show(left + right, attacker=True, defender=False)
        assert outside.read().text == left + right


@pytest.mark.parametrize(("down", "up"), [(0, 0), (0.005, 0.145), (0.1, 0.05), (0.145, 0.005)])
def test_every_tap_counts_once_and_at_once(bench, down, up):
    outside, _, clock, presses = bench
    for count, button in enumerate(["next", "next", "roll", "roll", "next"], start=1):
        outside.push(button)
        clock.sleep(down)
        outside.release(button)
        assert (len(presses), presses[-1]) == (count, Press(button))
        clock.sleep(up)


def test_a_hold_is_back_even_if_the_browser_repeats_the_push(bench):
    outside, _, clock, presses = bench
    outside.release("next")
    for _ in range(10):
        outside.push("next")
        clock.sleep(0.1)
    outside.release("next")
    outside.release("next")
    assert presses == [Press.BACK]


def test_a_quick_click_counts_on_the_real_clock():
    outside, presses = SimulatedBox(BoxPins()), queue.Queue()
    with closing(DiceBox(BoxPins(), presses.put, outside.factory)):
        outside.push("next")
        outside.release("next")
        assert presses.get(timeout=5) is Press.NEXT


def test_the_buzzer_is_heard_and_then_falls_silent(bench):
    outside, box, _, _ = bench
    box.sound("error")
    heard, deadline = [None], time.monotonic() + 5
    while (len(heard) == 1 or heard[-1]) and time.monotonic() < deadline:
        heard += [hertz] if (hertz := outside.read().buzzer) != heard[-1] else []
        time.sleep(0.002)
    assert len(heard) > 2
    assert heard[-1] is None
    assert all(200 < hertz < 400 for hertz in heard[1:-1])


def test_an_unknown_button_is_refused(bench):
    with pytest.raises(ValueError, match="no button 'fire'"):
        bench[0].push("fire")
