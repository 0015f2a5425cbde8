"""From pixels to inches in one frame. Knows no game."""

from calibration.errors import PictureError, TableError
from calibration.table import Table
from calibration.table_file import load_table
from calibration.viewpoint import Viewpoint, straighten

__all__ = ["PictureError", "Table", "TableError", "Viewpoint", "load_table", "straighten"]
