"""The print kit: a PDF at true size, and the parts to 3D print."""

from companion.setup.kit.bases import base_stl, clip_stl
from companion.setup.kit.booklet import kit_pdf
from companion.setup.kit.card import TableCard
from companion.setup.kit.errors import KitError
from companion.setup.kit.pages import PAPERS
from companion.setup.kit.pieces import ship_ids

__all__ = ["PAPERS", "KitError", "TableCard", "base_stl", "clip_stl", "kit_pdf", "ship_ids"]
