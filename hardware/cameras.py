"""Picks the kind of camera that a source names."""

import re
from pathlib import Path

from hardware.files import open_file
from hardware.frame import Camera, CameraError
from hardware.live import open_stream, open_usb
from hardware.pi_camera import PiCamera


def open_camera(source: str, size: tuple[int, int] | None = None) -> Camera:
    """Open "pi", a USB camera's number, a stream's URL, or a video or image file. Raises CameraError.

    `size` is the frame size that the lens was calibrated at. Pi and USB cameras are set to it; the others give
    what they hold.
    """
    if source != source.encode(errors="replace").decode():  # OpenCV would crash the whole process
        raise CameraError("The camera's file name or address is not valid UTF-8. Rename it.")
    if source.lower() == "pi":
        return PiCamera(size)
    if usb := re.fullmatch(r"(?:/dev/video)?([0-9]{1,4})", source):
        return open_usb(int(usb[1]), size)
    if "://" in source:
        return open_stream(source)
    return open_file(Path(source))
