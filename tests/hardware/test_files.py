from contextlib import closing

import cv2
import numpy as np
import pytest

from hardware import CameraError, Still, files, open_camera
from tests.hardware.clock import Clock


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(files, "time", clock := Clock())
    return clock


@pytest.fixture
def video(tmp_path):
    """Two seconds at 10 frames a second. Frame n has the grey level 10 n."""
    path = str(tmp_path / "match: one.avi")
    writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for number in range(20):
        writer.write(np.full((48, 64, 3), 10 * number, np.uint8))
    writer.release()
    with closing(open_camera(path)) as camera:
        yield camera


def number(frame):
    return round(frame.grey.mean() / 10)


def test_a_video_plays_at_its_own_rate_from_the_first_read(video, clock):
    clock.sleep(60)
    frames = [video.read() for _ in range(20)]
    assert [number(frame) for frame in frames] == list(range(20))
    assert [frame.seconds for frame in frames] == pytest.approx([160 + n / 10 for n in range(20)])
    assert clock.now == pytest.approx(161.9)


def test_a_slow_reader_skips_frames(video, clock):
    video.read()
    clock.sleep(0.75)
    frame = video.read()
    assert (number(frame), frame.seconds) == (7, pytest.approx(100.7))


def test_the_last_frame_is_held_even_if_it_was_skipped(video, clock):
    video.read()
    clock.sleep(30)
    frames = [video.read() for _ in range(4)]
    assert [number(frame) for frame in frames] == [19] * 4
    assert np.all(np.diff([frame.seconds for frame in frames]) >= 0)
    assert clock.now > 130.3


def test_a_picture_repeats_in_grey_and_in_colour(clock):
    camera = Still(np.full((30, 40, 3), (0, 0, 255), np.uint8))
    first, second = camera.read(), camera.read()
    assert second.seconds - first.seconds == pytest.approx(0.2)
    assert (second.grey.shape, second.grey[0, 0]) == ((30, 40), round(0.299 * 255))
    assert second.colour()[0, 0].tolist() == [0, 0, 255]


@pytest.mark.parametrize("content", [b"", b"not a picture", b"\x89PNG\r\n\x1a\n broken", b"\xff\xd8\xff\xe0 broken"])
@pytest.mark.parametrize("name", ["bad.png", "bad.mp4"])
def test_a_damaged_file_is_unreadable(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CameraError, match="unreadable"):
        open_camera(str(tmp_path / name))


@pytest.mark.parametrize("name", ["gone.mp4", "", "x" * 5000, "a\0b"])
def test_a_missing_file_is_named(tmp_path, name):
    with pytest.raises(CameraError, match=r"There is no file|cannot be read"):
        open_camera(f"{tmp_path}/{name}")


def test_a_name_that_is_not_text_is_refused(tmp_path):
    with pytest.raises(CameraError, match="not valid UTF-8"):
        open_camera(f"{tmp_path}/caf\udce9.png")
