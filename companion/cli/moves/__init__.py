"""`companion moves`."""

import importlib

import click


@click.group()
def moves() -> None:
    """Work out where a move can end."""


for _name in ("flagstone", "warfleets"):
    try:
        moves.add_command(getattr(importlib.import_module(f"{__name__}.{_name}"), _name))
    except ImportError:
        pass
