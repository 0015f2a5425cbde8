"""What happens to the camera, the light and the anchors."""

import math
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion import Tracker
from companion.simulator.optics import overhead
from companion.simulator.render import Renderer
from tests.tracking.rig import FLEET, TABLE, Rig, cover, miss, photograph, with_anchor_moved

UNCALIBRATED = replace(TABLE, lens=None)
trial = pytest.mark.trial


def knock(rig, table=TABLE, tilt=6.0, roll=2.5):
    rig.renderer = Renderer(table, overhead(TABLE, tilt=tilt, roll=roll))


def assert_a_move_is_measured(rig, within=0.012):
    rig.scene.move(12, 19.0, 11.0, 10.0)
    assert rig.play() == [("moved", 12)]
    assert miss(rig.latest.pieces[12], (19, 11)) < within


@pytest.mark.parametrize(("stated", "within"), [(TABLE, 0.012), (UNCALIBRATED, 0.05)], ids=["lens", "no lens"])
def test_a_knocked_camera_is_recovered_without_a_word(stated, within):
    rig = Rig(stated=stated)
    before = rig.tracker.viewpoint
    knock(rig)
    assert rig.wait(1.5) == []
    assert rig.tracker.viewpoint != before
    assert not any(sighting.warnings for sighting in rig.sightings)
    assert all(pose.state == "resting" for sighting in rig.sightings for pose in sighting.pieces.values())
    assert_a_move_is_measured(rig, within)


def test_a_knock_while_a_ship_is_in_the_hand_loses_nothing():
    rig = Rig()
    rig.scene.pick_up(10)
    assert rig.play(then=0.2) == []
    knock(rig)
    assert rig.wait(1.5) == []
    rig.scene.set_down(9.0, 4.0)
    assert rig.play() == [("moved", 10)]
    assert miss(rig.latest.pieces[10], (9, 4)) < 0.012


def test_a_drift_of_less_than_a_pixel_is_followed():
    rig = Rig(fps=5)
    rig.retouch = lambda picture: cv2.warpAffine(picture, np.float32([(1, 0, 0.625), (0, 1, 0)]), picture.shape[::-1])
    assert rig.wait(5) == []
    assert_a_move_is_measured(rig, within=0.008)


def test_dimmed_lights_change_nothing():
    rig = Rig()
    before = rig.latest
    rig.renderer.light = 0.2
    assert rig.wait(1) == []
    assert rig.latest == before
    assert_a_move_is_measured(rig)


@pytest.mark.parametrize("covered", [pytest.param(1, marks=trial), 2, 4])
def test_covered_anchors_change_nothing(covered):
    def hide(picture):
        for anchor in TABLE.anchors[:covered]:
            picture = cover(picture, anchor.x, anchor.y, 2.8, 2.8)
        return picture

    rig = Rig(fps=5)
    before, viewpoint = rig.latest, rig.tracker.viewpoint
    rig.retouch = hide
    rig.wait(1)
    assert (rig.latest, rig.tracker.viewpoint) == (before, viewpoint)
    assert_a_move_is_measured(rig)


@pytest.mark.parametrize("east", [0.15, pytest.param(3.0, marks=trial)])
def test_a_moved_anchor_is_named_and_spoils_nothing_even_after_a_knock(east):
    rig, moved = Rig(), with_anchor_moved(3, east, 0)
    rig.renderer = Renderer(moved, overhead(TABLE))
    assert rig.wait(3) == []
    assert rig.latest.warnings[0].startswith(f"Anchor 3 is {east:.2f} in from its measured place")
    knock(rig, moved)
    assert rig.wait(0.5) == []
    assert_a_move_is_measured(rig)
    knock(rig)
    assert rig.wait(3) == []
    assert rig.latest.warnings == ()


def test_with_the_lens_covered_the_ships_are_unseen_and_then_come_back():
    rig = Rig(fps=5)
    before = rig.latest
    rig.retouch = np.zeros_like
    assert rig.wait(2) == []
    assert (rig.latest.table_found, rig.tracker.viewpoint) == (False, None)
    assert {pose.state for pose in rig.latest.pieces.values()} == {"unseen"}
    assert "cannot see anchors 0, 1, 2 and 3" in rig.latest.warnings[0]
    rig.retouch = lambda picture: picture
    assert rig.wait(0.4) == []
    assert rig.latest == before


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (31, 900), pytest.param((704, 1056), marks=trial), (480, 640)])
def test_a_frame_with_no_table_gives_a_warning(shape):
    tracker = Tracker(TABLE)
    sighting = tracker.update(np.random.default_rng(0).integers(256, size=shape, dtype=np.uint8), 0.0)
    assert (sighting.table_found, sighting.pieces, tracker.viewpoint) == (False, {}, None)
    assert sighting.warnings
    assert sorted(tracker.update(photograph(), 1.0).pieces) == sorted(FLEET)


def test_a_mirrored_picture_is_named():
    sighting = Tracker(TABLE).update(photograph()[:, ::-1], 0.0)
    assert sighting.pieces == {}
    assert "mirrored" in sighting.warnings[0]


def test_the_same_view_at_another_size_carries_on():
    rig = Rig()
    rig.retouch = lambda picture: cv2.resize(picture, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
    assert rig.wait(1) == []
    assert rig.latest.warnings == ()
    assert_a_move_is_measured(rig)


def test_a_lens_of_another_aspect_is_set_aside_with_the_reason():
    sighting = Tracker(TABLE).update(photograph()[:, 30:-30], 0.0)
    assert "calibrated at 1056x704, but the picture is 996x704" in sighting.warnings[0]
    assert all(miss(sighting.pieces[marker], place) < 0.05 for marker, place in FLEET.items())


def test_an_unknown_lens_is_learned_from_ships_that_come_later():
    rig = Rig({}, stated=UNCALIBRATED, fps=5)
    for marker, place in FLEET.items():
        rig.scene.put(marker, *place)
    assert sorted(rig.wait(0.4)) == [("appeared", marker) for marker in FLEET]
    first = rig.latest.pieces[11]
    assert rig.wait(2) == []
    assert miss(rig.latest.pieces[11], FLEET[11]) < rig.latest.pieces[11].error < first.error


@pytest.mark.parametrize("clock", [[5.0] * 6, [9.0, 9.1, 0.0, 0.1, 0.2, 0.3], [math.nan] * 6])
def test_a_clock_that_stalls_or_starts_again_does_not_stop_events(clock):
    tracker, moved = Tracker(TABLE), photograph(fleet=FLEET | {10: (9.0, 3.0, 0.0)})
    tracker.update(photograph(), clock[0])
    assert [(e.kind, e.id) for time in clock[1:] for e in tracker.update(moved, time).events] == [("moved", 10)]


def test_opencv_is_loaded_only_with_the_tracker():
    script = "import sys, companion; assert 'cv2' not in sys.modules; companion.Tracker; assert 'cv2' in sys.modules"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
