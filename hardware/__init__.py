"""Cameras and the dice box. Knows no game."""
