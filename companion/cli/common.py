"""Options and output that the commands share."""

import json
import os
from pathlib import Path

import click
import platformdirs

FOLDER = click.Path(file_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")


def default_data() -> Path:
    """On an installed Pi, the `companion` command sets this variable to the service's folder."""
    return Path(
        os.environ.get("TABLE_COMPANION_DATA") or platformdirs.user_data_path("table-companion", appauthor=False)
    )


data_option = click.option(
    "--data", type=FOLDER, default=default_data, help="The folder for matches and settings. [default: your data folder]"
)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))
