"""Reading and writing photographs, whatever their path, depth or orientation."""

from pathlib import Path

import cv2
import numpy as np

from calibration.arrays import Picture
from calibration.errors import PictureError


def read_picture(path: Path, like: tuple[int, int] | None = None) -> Picture:
    """The picture as 8-bit BGR, turned as its EXIF tag asks.

    A phone held upright stores the sensor's frame and a tag. If only the untagged frame lies the same way as a
    picture of size `like`, it is left unturned, because that is the frame that a lens calibration describes.
    """
    try:
        data = np.frombuffer(path.read_bytes(), np.uint8)
    except OSError as error:
        raise PictureError(f"{path} cannot be read: {error.strerror}.") from None
    picture = _decode(path, data, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    if like and (picture.shape[1] - picture.shape[0]) * (like[0] - like[1]) < 0:
        picture = _decode(path, data, cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH | cv2.IMREAD_IGNORE_ORIENTATION)
    if picture.dtype == np.uint8:
        return picture
    # Cameras put 10 or 12 bits into a 16-bit file without scaling them up.
    full = next((top for top in (1, 255, 1023, 4095, 16383) if picture.max() <= top), 65535)
    return cv2.convertScaleAbs(picture, alpha=255 / full)


def write_picture(path: Path, picture: Picture) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise PictureError(f"{path} cannot be written: its name must end in .png or .jpg.")
    try:
        path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    except OSError as error:
        raise PictureError(f"{path} cannot be written: {error.strerror}.") from None


def to_jpeg(picture: Picture) -> bytes:
    """For a live picture on a phone, where size matters more than detail."""
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 78])[1].tobytes()


def to_grey(picture: Picture) -> Picture:
    return picture if picture.ndim == 2 else cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _decode(path: Path, data: Picture, flags: int) -> Picture:
    try:
        picture: Picture | None = cv2.imdecode(data, flags)
    except cv2.error:
        picture = None
    if picture is None:
        raise PictureError(f"{path} is not a picture that can be read. Save it as JPEG or PNG.")
    return picture
