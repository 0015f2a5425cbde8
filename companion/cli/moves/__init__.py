"""`companion moves`."""

import click

from companion.cli.moves.flagstone import flagstone
from companion.cli.moves.warfleets import warfleets


@click.group(commands=[flagstone, warfleets])
def moves() -> None:
    """Work out where a move can end."""
