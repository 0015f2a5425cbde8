"""The meter, in a loop with a simulated sensor that obeys late and has a tone curve of its own."""

from collections import deque

import numpy as np
import pytest

from hardware.exposure import Exposure, Meter

ROOM = 1 / 40_000  # the light at which 40 ms at unit gain just clips a perfect white
RATE = 4


class Room:
    def __init__(self, mat=0.1, light=ROOM, mains=None):
        self.random = np.random.default_rng(1)
        self.table = mat * self.random.uniform(0.7, 1.3, (72, 128))
        for row in (4, 62):
            for column in (4, 118):
                self.table[row : row + 6, column : column + 6] = 0.85
        self.light, self.seconds = light, 0.0
        self.meter = Meter(26, (1.12, 16.0), mains)
        self.queued = deque([Exposure(20_000, 2.0)] * 2)
        self.run(6)

    def run(self, seconds, scene=None):
        """Gives the level of an anchor's margin in each picture."""
        whites = []
        for _ in range(round(seconds * RATE)):
            self.seconds += 1 / RATE
            taken = self.queued.popleft()
            linear = np.minimum((self.table if scene is None else scene) * self.light * taken.amount, 1)
            grey = (16 + 219 * linear ** (1 / 2.3) + self.random.normal(0, 1, linear.shape)).astype(np.uint8)
            self.queued.append(self.meter.correct(grey, taken, self.seconds) or self.exposure)
            whites.append(grey[4:10, 118:124].mean())
        return whites

    @property
    def exposure(self):
        return self.queued[-1]

    def sleeve(self, share, shade):
        scene = self.table.copy()
        scene[:, : round(share * 128)] = shade
        return scene


def bright_but_not_clipped(whites):
    return min(whites) > 160 and max(whites) < 225


@pytest.mark.parametrize("mat", [0.02, 0.2, 0.8])
@pytest.mark.parametrize("light", [ROOM / 10, ROOM, ROOM * 100])
def test_margins_come_out_white_on_any_mat_and_stay_steady(mat, light):
    room = Room(mat, light)
    settled = room.exposure
    assert bright_but_not_clipped(room.run(15))
    assert room.exposure == settled


@pytest.mark.parametrize("change", [1 / 6, 6])
def test_a_cloud_is_followed_as_it_comes(change):
    room, whites = Room(light=ROOM * 20), []
    for _ in range(8 * RATE):
        room.light *= change ** (1 / (8 * RATE))
        whites += room.run(1 / RATE)
    assert bright_but_not_clipped(whites)


@pytest.mark.parametrize("change", [1 / 10, 30])
def test_a_switched_lamp_is_followed_within_three_seconds(change):
    room = Room()
    room.light *= change
    room.run(3)
    assert bright_but_not_clipped(room.run(3))


@pytest.mark.parametrize("shade", [0.01, 0.9, 2.0])
@pytest.mark.parametrize("share", [0.3, 0.75])
def test_a_sleeve_changes_nothing(share, shade):
    room = Room()
    before = room.exposure
    for _ in range(10):
        room.run(1, room.sleeve(share, shade))
        assert room.exposure == before
    room.run(3)
    assert room.exposure == before


def test_a_lamp_that_stays_on_one_side_is_allowed_for():
    room = Room()
    room.table[:, 64:] *= 3
    room.run(16)
    assert bright_but_not_clipped(room.run(3))


def test_a_glint_does_not_black_out_the_table():
    room = Room()
    room.table[30:40, 60:70] = 500
    assert min(room.run(40)) > 50


def test_the_lights_come_on_in_a_dark_room():
    room = Room(light=ROOM / 5000)
    room.light = ROOM
    room.run(4)
    assert bright_but_not_clipped(room.run(3))


@pytest.mark.parametrize("mains", [50, 60])
@pytest.mark.parametrize("light", [ROOM / 30, ROOM / 17, ROOM / 3, ROOM, ROOM * 2])
def test_every_row_sees_the_same_share_of_a_flickering_lamp(mains, light):
    room = Room(light=light, mains=mains)
    assert bright_but_not_clipped(room.run(1))
    starts, during = np.linspace(0, 0.01, 20)[:, None], np.linspace(0, room.exposure.microseconds / 1e6, 2000)
    rows = (np.sin(2 * np.pi * mains * (starts + during)) ** 2).mean(axis=1)
    assert np.ptp(rows) < 0.005
    assert type(room.exposure.microseconds) is int
