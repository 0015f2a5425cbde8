"""Cameras and the dice box. Knows no game."""

from hardware.buttons import Press
from hardware.cameras import open_camera
from hardware.dice_box import BoxError, DiceBox
from hardware.font import FONT
from hardware.frame import Camera, CameraError, Frame
from hardware.pins import BoxPins

__all__ = ["FONT", "BoxError", "BoxPins", "Camera", "CameraError", "DiceBox", "Frame", "Press", "open_camera"]
