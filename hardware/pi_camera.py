"""The Raspberry Pi's camera, through picamera2."""

import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any, cast

import cv2

from hardware.frame import CameraError, Frame, Picture

Size = tuple[int, int]

# The modes that see the sensor's whole field, smallest first, and their bit depth. Left to itself, picamera2 crops.
FULL_FIELD: dict[str, tuple[tuple[Size, ...], int]] = {
    "imx219": (((1640, 1232), (3280, 2464)), 10),
    "imx708": (((2304, 1296), (4608, 2592)), 10),
    "imx477": (((2028, 1520), (4056, 3040)), 12),
}
COLOUR_WIDTH = 1152
FRAME_MICROSECONDS = (66_666, 100_000)  # 15 frames a second, or 10 in poor light. A float kills picamera2's thread.
MANUAL_FOCUS = 0
STALL_SECONDS, FOCUS_SECONDS, CLOSE_SECONDS = 3.0, 5.0, 3.0

# In picamera2 0.3.31 a failed second opening breaks the first, so there is never a second.
_in_use = threading.Lock()


class PiCamera:
    """The first camera on the ribbon cable. It focuses once as it opens; exposure follows the room's light."""

    def __init__(self, size: Size | None = None) -> None:
        self._picamera2, self._libcamera = _libraries()
        if not _in_use.acquire(blocking=False):
            raise CameraError("The Pi camera is busy: it is still open here, or its driver is stuck. Restart the Pi.")
        self._camera: Any = None
        self._closed = False
        try:
            self._open()
            self._start(size)
            self._focus()
        except CameraError:
            self.close()
            raise
        except Exception as error:  # libcamera's failures come in many types
            self.close()
            raise CameraError(f"The Pi camera did not start ({error}).") from error

    def read(self) -> Frame:
        if self._closed:
            raise CameraError("The Pi camera has been closed.")
        width, height = self._size
        try:
            # With no `wait`, a loose cable would block for ever.
            with self._camera.captured_request(wait=STALL_SECONDS) as request:
                with self._picamera2.MappedArray(request, "main", write=False) as mapped:
                    grey = mapped.array[:height, :width].copy()  # rows are padded
                small = request.make_array("lores")
                exposed = request.get_metadata().get("SensorTimestamp", 0) / 1e9
        except TimeoutError as error:
            raise CameraError("The Pi camera has stalled. Check its ribbon cable at both ends.") from error
        except Exception as error:
            raise CameraError(f"The Pi camera has failed ({error}).") from error

        @cache
        def colour() -> Picture:
            # The padding is cut afterwards, or the colour planes would not line up.
            return cast(Picture, cv2.cvtColor(small, cv2.COLOR_YUV2BGR_I420)[:, : self._colour_width].copy())

        now = time.monotonic()
        # The sensor's clock counts from boot, which is the monotonic clock unless the machine has slept.
        return Frame(grey, exposed if 0 <= now - exposed < STALL_SECONDS else now, colour)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            closing = threading.Thread(target=self._shut, name="closing the Pi camera", daemon=True)
            closing.start()
            closing.join(CLOSE_SECONDS)  # a stuck driver can block inside the kernel

    def _shut(self) -> None:
        if self._camera is not None:
            with suppress(Exception):
                self._camera.cancel_all_and_flush()  # a capture that timed out is still queued, and would block close
            with suppress(Exception):
                self._camera.close()
        _in_use.release()

    def _open(self) -> None:
        cameras = self._picamera2.Picamera2.global_camera_info()
        # libcamera lists USB cameras too.
        on_ribbon = [number for number, camera in enumerate(cameras) if "usb" not in camera["Id"].lower()]
        if not on_ribbon:
            raise CameraError("The Pi camera is missing. Switch off, and check its ribbon cable at both ends.")
        try:
            self._camera = self._picamera2.Picamera2(on_ribbon[0])
        except RuntimeError as error:
            raise CameraError("The Pi camera is busy. Stop the other program that is using it.") from error

    def _start(self, size: Size | None) -> None:
        sensor = self._sensor_mode(size)
        width, height = size or sensor["output_size"]
        colour_width = min(width, COLOUR_WIDTH)
        configuration = self._camera.create_video_configuration(
            main={"size": (width, height), "format": "YUV420"},
            lores={"size": (colour_width, colour_width * height // width // 2 * 2), "format": "YUV420"},
            sensor=sensor,
            colour_space=self._libcamera.ColorSpace.Smpte170m(),  # the one that OpenCV's conversion assumes
            buffer_count=4,
            controls={"FrameDurationLimits": FRAME_MICROSECONDS},
        )
        self._camera.configure(configuration)
        granted = self._camera.camera_configuration()
        self._size: Size = granted["main"]["size"]
        self._colour_width: int = granted["lores"]["size"][0]
        self._camera.start()

    def _sensor_mode(self, size: Size | None) -> dict[str, Any]:
        model = self._camera.camera_properties["Model"]
        modes, bits = FULL_FIELD.get(model.partition("_")[0], ((tuple(self._camera.sensor_resolution),), None))
        width, height = size or modes[0]
        for mode in modes:
            # A stream of another shape would be cut from the middle of the sensor.
            if width <= mode[0] and abs(width / height - mode[0] / mode[1]) < 0.01:
                return {"output_size": mode} | ({"bit_depth": bits} if bits else {})
        raise CameraError(
            f"The lens was calibrated at {width}x{height}, which this Pi camera ({model}) cannot give uncropped. "
            f"Calibrate it again at {modes[0][0]}x{modes[0][1]}."
        )

    def _focus(self) -> None:
        """Refocusing changes the focal length, and a passing hand would set it off."""
        if "AfMode" not in self._camera.camera_controls:
            return
        position = 1.0  # dioptres: a table one metre away
        try:
            if self._camera.autofocus_cycle(wait=FOCUS_SECONDS):
                position = self._camera.capture_metadata(wait=STALL_SECONDS).get("LensPosition", position)
        except TimeoutError:
            self._camera.cancel_all_and_flush()
        self._camera.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": position})


def _libraries() -> tuple[Any, Any]:
    try:
        import libcamera
        import picamera2
    except (ImportError, ValueError) as error:
        if "numpy" in str(error):
            raise CameraError(
                "picamera2 was built for the system's numpy, and this venv has another: run `pip uninstall numpy`."
            ) from error
        raise CameraError(
            f"The Pi camera needs picamera2 ({error}): run `sudo apt install python3-picamera2`, and use a venv made "
            "with --system-site-packages."
        ) from error
    return picamera2, libcamera
