from dataclasses import replace

import pytest

from companion.simulator import camera as camera_module
from companion.simulator.camera import SimulatedCamera
from companion.simulator.optics import simulated_lens
from companion.simulator.render import Renderer
from companion.simulator.scene import Scene
from companion.simulator.tables import demo_table
from tests.hardware.clock import Clock


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(camera_module, "time", clock := Clock())
    return clock


@pytest.fixture
def scene():
    scene = Scene(replace(demo_table(), lens=simulated_lens((480, 320))))
    scene.put(10, 6, 6)
    scene.move(10, 9, 9)
    return scene


def test_reading_keeps_to_the_frame_rate_and_moves_the_hand(scene, clock):
    camera = SimulatedCamera(scene, Renderer(scene.table))
    frames = [camera.read() for _ in range(16)]
    assert [frame.seconds for frame in frames] == pytest.approx([100 + n / 15 for n in range(16)])
    assert (frames[0].grey.shape, frames[0].colour().shape) == ((320, 480), (320, 480, 3))
    assert (scene.busy, scene.miniatures[10].x) == (False, 9)


def test_a_slow_reader_still_sees_the_hand(scene, clock):
    camera = SimulatedCamera(scene, Renderer(scene.table))
    camera.read()
    clock.sleep(5)
    assert camera.read().seconds == 105
    assert scene.busy


def test_an_unpaced_camera_never_waits(scene, clock):
    camera = SimulatedCamera(scene, Renderer(scene.table), fps=10, paced=False)
    assert [camera.read().seconds for _ in range(10)] == pytest.approx([n / 10 for n in range(1, 11)])
    assert (clock.now, scene.busy) == (100, False)
