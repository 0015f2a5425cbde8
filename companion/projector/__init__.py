"""Draws the public view on the table itself, through a projector or a TV that the camera aligns."""
