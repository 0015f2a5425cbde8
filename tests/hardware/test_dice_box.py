import queue
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPWMPin
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import FONT, BoxError, BoxPins, DiceBox, NoHeader, Press, dice_box
from tests.hardware.clock import Clock

PINS = BoxPins()


def mock_pins():
    return MockFactory(revision="d04170", pin_class=MockPWMPin)


class Bench:
    def __init__(self, pins=PINS, on_press=None):
        self.factory, self.clock, self.presses = mock_pins(), Clock(), queue.Queue()
        self.box = DiceBox(pins, on_press or self.presses.put, self.factory, self.clock.monotonic)
        self.close = self.box.close

    def contact(self, number, *, closed, bounces=(), then=0.0):
        pin = self.factory.pin(number)
        there, back = (pin.drive_low, pin.drive_high) if closed else (pin.drive_high, pin.drive_low)
        there()
        for gap in bounces:
            for drive in (back, there):
                self.clock.sleep(gap)
                drive()
        self.clock.sleep(then)

    def press(self, number, seconds=0.1, bounces=()):
        self.contact(number, closed=True, bounces=bounces, then=seconds)
        self.contact(number, closed=False, bounces=bounces, then=0.05)

    def lit(self):
        return {
            number for number in range(2, 28) if (pin := self.factory.pin(number)).function == "output" and pin.state
        }


@pytest.fixture
def bench():
    with closing(Bench()) as bench:
        yield bench


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(Press), st.lists(st.floats(0, 0.02), max_size=5)), max_size=8))
def test_one_press_is_one_action_however_the_contact_bounces(pushes):
    with closing(Bench()) as bench:
        for press, bounces in pushes:
            bench.press(PINS.roll if press is Press.ROLL else PINS.next, 1.5 if press is Press.BACK else 0.08, bounces)
        assert list(bench.presses.queue) == [press for press, _ in pushes]


def test_holding_roll_rolls_once(bench):
    bench.press(PINS.roll, 5.0, bounces=[0.001] * 3)
    assert list(bench.presses.queue) == [Press.ROLL]


def test_back_comes_while_next_is_still_held(bench):
    bench.contact(PINS.next, closed=True, then=1.0)
    assert bench.presses.get(timeout=5) is Press.BACK
    bench.contact(PINS.next, closed=False, bounces=[0.002], then=1.0)
    bench.press(PINS.roll)
    assert list(bench.presses.queue) == [Press.ROLL]


def test_a_tap_as_short_as_a_bounce_counts_and_keeps_its_turn(bench):
    bench.press(PINS.next, 0.005)
    bench.press(PINS.roll, 0.005)
    bench.press(PINS.next, 0.005)
    assert [bench.presses.get(timeout=5) for _ in range(3)] == [Press.NEXT, Press.ROLL, Press.NEXT]


def test_a_failing_listener_stops_no_later_press(caplog):
    heard = []

    def listener(press):
        heard.append(press)
        raise RuntimeError("full")

    with closing(Bench(on_press=listener)) as bench:
        bench.press(PINS.roll)
        bench.press(PINS.next)
    assert heard == [Press.ROLL, Press.NEXT]
    assert "press of roll was lost" in caplog.text


def test_digits_light_the_pins_of_the_wiring_table(bench):
    bench.box.show("71", attacker=True, defender=False)
    assert bench.lit() == {17, 27, 22, 11, 12, 20}
    bench.box.show("-L", attacker=False, defender=True)
    assert bench.lit() == {10, 13, 16, 19, 21}


def test_the_font_spells_every_code_and_no_two_characters_look_alike():
    assert set("0123456789 -=rA En no IL Pb Ac Un Go FL Fi dA dI dE LU Eu LF") <= set(FONT)
    assert len({frozenset(lit) for lit in FONT.values()}) == len(FONT)


@pytest.mark.parametrize("digits", ["", "1", "123", "1X"])
def test_what_cannot_be_shown_leaves_the_box_as_it_was(bench, digits):
    with pytest.raises(ValueError, match="cannot show"):
        bench.box.show(digits, attacker=True, defender=True)
    assert bench.lit() == set()


@pytest.mark.parametrize("name", ["roll", "ok", "error", "win"])
def test_every_note_is_within_the_buzzers_range(name, caplog):
    with closing(Bench()) as bench:
        for hertz, _ in dice_box.TUNES[name]:
            assert 110 <= hertz <= 1760
        bench.box.sound(name)
    assert 0.5 in [change.state for change in bench.factory.pin(18).states]
    assert not caplog.records


def test_a_box_with_no_buzzer_is_silent():
    with closing(Bench(BoxPins(buzzer=None))) as bench:
        bench.box.sound("win")
        assert bench.factory.pin(18).function == "input"
        with pytest.raises(ValueError, match="no sound 'boom'"):
            bench.box.sound("boom")


def test_closing_frees_pins_and_threads_and_sets_no_global_factory():
    before = set(threading.enumerate())
    bench = Bench()
    ours = set(threading.enumerate()) - before
    bench.box.show("88", attacker=True, defender=True)
    bench.close()
    bench.close()
    bench.box.show("88", attacker=True, defender=True)
    assert bench.lit() == set()
    for thread in ours:
        thread.join(5)
        assert not thread.is_alive()
    DiceBox(PINS, print, bench.factory).close()
    assert Device.pin_factory is None


def test_a_pin_in_use_is_named_and_the_rest_are_given_back():
    factory = mock_pins()
    with LED(PINS.next, pin_factory=factory), pytest.raises(BoxError, match="GPIO6"):
        DiceBox(PINS, print, factory)
    DiceBox(PINS, print, factory).close()


@pytest.mark.parametrize(
    ("wiring", "complaint"),
    [
        ({"roll": 6}, "GPIO 6 is given to both roll and next"),
        ({"buzzer": 27}, "attacker_digit segment b and buzzer"),
        ({"roll": 28}, "roll must be a BCM pin number from 2 to 27"),
        ({"next": "6"}, "next must be"),
        ({"next": None}, "next must be"),
        ({"attacker_led": 20.0}, "attacker_led must be"),
        ({"defender_digit": [2, 3]}, "seven pins"),
        ({"defender_digit": 4}, "seven pins"),
    ],
)
def test_bad_wiring_is_explained(wiring, complaint):
    with pytest.raises(ValueError, match=complaint):
        BoxPins(**wiring)


def test_pins_from_a_settings_file_may_be_lists():
    assert BoxPins(attacker_digit=[17, 27, 22, 23, 24, 25, 10]) == PINS


@pytest.fixture
def gpio_chips(monkeypatch, tmp_path):
    """Makes chips with these labels (None is one that this user may not open), and lists those that gpiozero opens."""
    monkeypatch.setattr(dice_box, "DEVICES", tmp_path)

    def install(labels):
        opened = []

        def open_chip(chip):
            if labels[chip] is None:
                raise LookupError("can not open gpiochip")
            return chip

        monkeypatch.setattr(dice_box, "MODEL", tmp_path / "model")
        dice_box.MODEL.write_text("Raspberry Pi 5 Model B")
        for chip in labels:
            (tmp_path / f"gpiochip{chip}").touch()
        lgpio = SimpleNamespace(
            error=LookupError,
            gpiochip_open=open_chip,
            gpiochip_close=lambda handle: 0,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        )
        driver = SimpleNamespace(LGPIOFactory=lambda chip: opened.append(chip) or mock_pins())
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", driver)
        return opened

    return install


def test_the_header_is_found_by_its_label(gpio_chips):
    opened = gpio_chips({0: "gpio-brcmstb@107d508500", 4: None, 15: "pinctrl-rp1"})
    DiceBox(PINS, print).close()
    assert opened == [15]


@pytest.mark.parametrize(
    ("labels", "cause"), [({}, "no GPIO pins"), ({0: None}, "usermod -aG gpio"), ({0: "INT34C5:00"}, "INT34C5:00")]
)
def test_no_header_is_explained(gpio_chips, labels, cause):
    gpio_chips(labels)
    with pytest.raises(BoxError, match=cause) as refusal:
        DiceBox(PINS, print)
    assert isinstance(refusal.value, NoHeader) == ("usermod" not in cause)


def test_a_laptop_is_not_told_to_join_the_gpio_group(gpio_chips):
    gpio_chips({0: None})
    dice_box.MODEL.unlink()
    with pytest.raises(NoHeader):
        DiceBox(PINS, print)


def test_missing_lgpio_is_explained(gpio_chips, monkeypatch):
    gpio_chips({0: "pinctrl-bcm2711"})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(BoxError, match="python3-lgpio"):
        DiceBox(PINS, print)
