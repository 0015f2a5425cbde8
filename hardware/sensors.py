"""The Pi cameras' sensors, and which of their modes see the whole field. Left to itself, picamera2 crops."""

from dataclasses import dataclass

from hardware.frame import CameraError

Size = tuple[int, int]


@dataclass(frozen=True)
class Sensor:
    """`full_field` runs from the smallest mode up. `bits` is their depth, where it is known."""

    title: str
    full_field: tuple[Size, ...]
    cropped: tuple[Size, ...] = ()
    bits: int | None = None

    def mode_for(self, size: Size | None) -> Size:
        """The mode that gives what a lens calibrated at `size` saw. Raises CameraError if there is none."""
        usual, largest = self.full_field[0], self.full_field[-1]
        size = size or usual
        if not _same_shape(size, usual):
            reason = "is another shape than its whole picture, so part of the view would be cut off"
        elif any(size[0] <= mode[0] and _same_shape(size, mode) for mode in self.cropped):
            reason = "comes from a cropped sensor mode, which sees only the middle of the view"
        elif size[0] > largest[0]:
            reason = "is more than the sensor has"
        else:
            return next(mode for mode in self.full_field if size[0] <= mode[0])
        raise CameraError(
            f"The lens was calibrated at {size[0]}x{size[1]}. On this {self.title}, that {reason}. "
            f"Under Set-up, Lens, calibrate it again at {usual[0]}x{usual[1]} or forget the calibration."
        )


SENSORS = {
    "imx219": Sensor("Camera Module 2", ((1640, 1232), (3280, 2464)), ((640, 480),), 10),
    "imx708": Sensor("Camera Module 3", ((2304, 1296), (4608, 2592)), ((1536, 864),), 10),
    "imx477": Sensor("HQ Camera", ((2028, 1520), (4056, 3040)), ((1332, 990),), 12),
}


def known_sensor(model: str) -> Sensor | None:
    """Models have suffixes, as in imx708_wide_noir."""
    return SENSORS.get(model.partition("_")[0])


def model_title(model: str) -> str:
    sensor = known_sensor(model)
    if sensor is None:
        return f"Pi camera ({model})"
    return " ".join([sensor.title, *(word for word in ("Wide", "NoIR") if word.lower() in model.split("_"))])


def _same_shape(size: Size, mode: Size) -> bool:
    return abs(size[0] * mode[1] - mode[0] * size[1]) < 0.005 * size[0] * mode[1]
