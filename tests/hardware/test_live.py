import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from hardware import CameraError, live, open_camera


class Webcam(BaseHTTPRequestHandler):
    """Serves motion JPEG in which frame n has the grey level n."""

    def do_GET(self):
        server = self.server
        if not self.path.startswith("/video"):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while server.flowing.wait(10) and not server.ended.wait(0.01):
                server.sent += 1
                jpeg = cv2.imencode(".jpg", np.full((480, 640, 3), min(server.sent, 255), np.uint8))[1].tobytes()
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                self.wfile.write(head.encode() + jpeg + b"\r\n")
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def webcam():
    with ThreadingHTTPServer(("127.0.0.1", 0), Webcam) as server:
        server.sent, server.flowing, server.ended = 0, threading.Event(), threading.Event()
        server.url = f"http://admin:hunter2@127.0.0.1:{server.server_port}"
        server.flowing.set()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.ended.set()
        server.flowing.set()
        server.shutdown()


def read_until_it_fails(camera):
    while True:
        camera.read()


def test_a_slow_reader_gets_no_backlog(webcam):
    with closing(open_camera(f"{webcam.url}/video")) as camera:
        first = camera.read()
        while webcam.sent < first.grey[0, 0] + 60:
            time.sleep(0.01)
        later = camera.read()
    assert later.grey[0, 0] > first.grey[0, 0] + 30
    assert later.seconds > first.seconds
    assert later.colour().shape == (480, 640, 3)


def test_a_stream_that_ends_says_so(webcam):
    with closing(open_camera(f"{webcam.url}/video")) as camera:
        webcam.ended.set()
        with pytest.raises(CameraError, match=f"http://127.0.0.1:{webcam.server_port} has ended"):
            read_until_it_fails(camera)


def test_a_stalled_stream_closes_and_opens_again(webcam, monkeypatch):
    monkeypatch.setattr(live, "CLOSE_SECONDS", 0.05)
    with closing(open_camera(f"{webcam.url}/video")) as camera, monkeypatch.context() as patch:
        patch.setattr(live, "STALL_SECONDS", 0.3)
        webcam.flowing.clear()
        with pytest.raises(CameraError, match="stalled"):
            read_until_it_fails(camera)
    webcam.flowing.set()
    with closing(open_camera(f"{webcam.url}/video")) as camera:
        assert camera.read().grey.shape == (480, 640)


def test_a_wrong_address_keeps_its_password_out_of_every_message(webcam, capfd):
    with pytest.raises(CameraError, match="gives no picture") as refusal:
        open_camera(f"{webcam.url}/hunter2?password=hunter2")
    assert "hunter2" not in str(refusal.value) + "".join(capfd.readouterr())


@pytest.fixture
def capture(monkeypatch, tmp_path):
    """Stands in for OpenCV's driver, as USB camera 3 or as any stream."""

    class Capture:
        plugged_in = True

        def __init__(self, *_):
            Capture.settings = {}
            self.set = Capture.settings.__setitem__

        def grab(self):
            time.sleep(0.002)
            return self.plugged_in

        def retrieve(self):
            return True, np.zeros((4, 6, 3), np.uint8)

        def release(self):
            pass

    (tmp_path / "video3").touch()
    monkeypatch.setattr(live, "DEVICES", tmp_path)
    monkeypatch.setattr(live.sys, "platform", "linux")
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    return Capture


@pytest.mark.parametrize("password", ["p@hunter2", "hunter2/x", "hunter2?x", "hunter2#x", "x@hunter2/x"])
def test_awkward_passwords_stay_secret(capture, password):
    capture.plugged_in = False
    with pytest.raises(CameraError) as refusal:
        open_camera(f"rtsp://admin:{password}@camera.invalid/live")
    assert "hunter2" not in str(refusal.value)


def test_a_usb_camera_is_set_to_the_calibrated_size_and_missed_when_unplugged(capture):
    with closing(open_camera("3", (1600, 1200))) as camera:
        assert [capture.settings[key] for key in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)] == [1600, 1200]
        capture.plugged_in = False
        with pytest.raises(CameraError, match="unplugged"):
            read_until_it_fails(camera)


@pytest.mark.parametrize(("source", "cause"), [("2", "USB camera 2 is missing"), ("/dev/video3", "busy")])
def test_a_usb_camera_that_does_not_open_is_explained(capture, source, cause):
    capture.plugged_in = False
    with pytest.raises(CameraError, match=cause):
        open_camera(source)
