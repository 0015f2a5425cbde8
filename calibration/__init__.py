"""From pixels to inches in one frame. Knows no game."""
