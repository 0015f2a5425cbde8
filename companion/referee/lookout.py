"""The camera's thread: frames in, sightings out, and the latest picture for whoever asks."""

import logging
import sys
import threading
from collections.abc import Callable
from contextlib import closing

import cv2

from calibration import Table, Viewpoint, straighten
from companion.referee.service import Service
from companion.tracking.sighting import Sighting
from companion.tracking.tracker import Tracker
from hardware import Camera, CameraError, Frame

_RETRY = 2.0  # seconds
_PICTURE_INTERVAL = 0.1  # seconds
_PICTURE_SIZE = 1440  # pixels along the table's longer side
_logger = logging.getLogger(__name__)


class Lookout:
    """A camera that fails is named on the page and opened again, while the match goes on by hand."""

    def __init__(self, table: Table, open_camera: Callable[[], Camera], service: Service) -> None:
        self._table = table
        self._open_camera = open_camera
        self._service = service
        self._tracker = Tracker(table)
        self._told: object = None
        self._fault: str | None = None
        self._latest: tuple[Frame, Viewpoint] | None = None
        self._encoding = threading.Lock()
        self._encoded: tuple[int, bytes] = (0, b"")
        self._encoded_at = -_PICTURE_INTERVAL
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(5)

    def look(self, frame: Frame) -> None:
        """Track one frame. The referee hears of it only if something has changed."""
        sighting = self._tracker.update(frame.grey, frame.seconds)
        viewpoint = self._tracker.viewpoint
        self._latest = (frame, viewpoint) if viewpoint and sighting.table_found else None
        places = {piece: (pose.x, pose.y, pose.heading, pose.state) for piece, pose in sighting.pieces.items()}
        gist = (places, sighting.warnings, sighting.table_found)
        if sighting.events or gist != self._told:
            self._told = gist
            self._service.see(sighting)

    def picture(self) -> tuple[int, bytes] | None:
        """The play area as a numbered JPEG. It is made on demand, and once however many pages ask."""
        if (latest := self._latest) is None:
            return None
        frame, viewpoint = latest
        with self._encoding:
            if abs(frame.seconds - self._encoded_at) >= _PICTURE_INTERVAL:
                table = self._table
                width = round(_PICTURE_SIZE * min(1.0, table.width / table.height))
                flat = straighten(frame.colour(), viewpoint, table, width)
                jpeg = cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()
                self._encoded, self._encoded_at = (self._encoded[0] + 1, jpeg), frame.seconds
            return self._encoded

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._watch()
            except CameraError as error:
                self._fail(str(error))
            except Exception as error:
                self._fail(f"Tracking ran into a fault of its own ({error!r}).")
                self._tracker = Tracker(self._table)
            self._stopping.wait(_RETRY)

    def _watch(self) -> None:
        with closing(self._open_camera()) as camera:
            while not self._stopping.is_set():
                self.look(camera.read())
                if self._fault:
                    self._fault = None
                    self._service.report("camera", None)

    def _fail(self, fault: str) -> None:
        if fault != self._fault:
            _logger.warning(fault, exc_info=not isinstance(sys.exception(), CameraError))
            self._fault, self._latest, self._told = fault, None, None
            self._service.see(Sighting())
            self._service.report("camera", f"{fault} Play on by hand: tracking resumes when the camera is back.")
