"""Kept apart from `common`, so that commands which need no game do not load one."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from companion.games.refusals import Malformed, Refusal
from companion.matches.log import LogError


@contextmanager
def mistakes() -> Iterator[None]:
    """Errors that are sentences for a person become one line and exit status 1."""
    try:
        yield
    except (LogError, Malformed, Refusal) as error:
        raise click.ClickException(str(error)) from None
