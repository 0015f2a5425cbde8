"""The whole PDF, in the order in which it is used."""

from collections.abc import Iterable

from calibration.table import Table
from companion.setup.kit.anchors import add_anchors
from companion.setup.kit.card import TableCard, add_card
from companion.setup.kit.cover import add_cover
from companion.setup.kit.legend import add_legend
from companion.setup.kit.lens_board import add_lens_board
from companion.setup.kit.pages import Pages
from companion.setup.kit.pieces import add_ships, add_tokens


def kit_pdf(table: Table, paper: str, card: TableCard | None = None, *, ships: Iterable[int] | None = None) -> bytes:
    """`paper` is a key of `PAPERS`, and `ships` picks from `ship_ids(table)`. Raises KitError.

    Before there is a table file, pass `calibration.standard.standard_table()`.
    """
    pages = Pages(paper)
    add_cover(pages)
    add_anchors(pages, table)
    add_ships(pages, table, ships)
    add_tokens(pages, table)
    if card:
        add_card(pages, card)
    add_legend(pages)
    add_lens_board(pages)
    return pages.finish()
