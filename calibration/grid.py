"""Names for the squares of a grid: A1 is in the south-west, and letters run east."""

from calibration.table import Table


def square_at(table: Table, x: float, y: float) -> str | None:
    """None off the play area, or with no grid."""
    if table.grid is None or not (0 <= x <= table.width and 0 <= y <= table.height):
        return None
    column = min(int(x / table.width * table.grid.columns), table.grid.columns - 1)
    row = min(int(y / table.height * table.grid.rows), table.grid.rows - 1)
    return f"{_letters(column)}{row + 1}"


def _letters(column: int) -> str:
    more, last = divmod(column, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + last)
