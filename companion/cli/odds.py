"""`companion odds`."""

import click
from rich.console import Console
from rich.table import Column, Table

from companion.cli.common import json_option, print_json
from companion.games.galactic_patrol.odds import branches


@click.group()
def odds() -> None:
    """Give the exact odds of a combat."""


@odds.command("galactic-patrol")
@click.option("--die", type=click.Choice(["6", "8"]), default="6", show_default=True, help="Sides on the dice.")
@json_option
def galactic_patrol(die: str, as_json: bool) -> None:
    """One shot between two sound ships."""
    chances = branches(int(die))
    if as_json:
        print_json({branch: float(chance) for branch, chance in chances.items()})
        return
    table = Table("Outcome", Column("Chance", justify="right"), Column("Exactly", justify="right"))
    for branch, chance in chances.items():
        table.add_row(branch.replace("_", " ").capitalize(), f"{float(chance):.1%}", str(chance))
    Console().print(table)
