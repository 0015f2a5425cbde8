"""Cameras and the dice box. Knows no game."""

from hardware.frame import Camera, CameraError, Frame

__all__ = ["Camera", "CameraError", "Frame"]
