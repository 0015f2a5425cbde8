"""Figures in columns, for the terminal."""

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table


def columns(title: str, *names: str) -> Table:
    headed = (Column(name, justify="right") for name in names)
    return Table(*headed, title=title, box=SIMPLE_HEAD, collapse_padding=True)
