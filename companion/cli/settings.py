"""The settings, for commands: a mistake in them is one line and exit status 1."""

from pathlib import Path

import click

from companion.setup.errors import SetupError
from companion.setup.settings import Settings, read_settings

__all__ = ["Settings", "load_settings"]


def load_settings(data: Path) -> Settings:
    try:
        return read_settings(data)
    except SetupError as error:
        raise click.ClickException(str(error)) from None
