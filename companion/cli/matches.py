"""`companion matches`."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli.common import data_option, json_option, print_json
from companion.cli.mistakes import mistakes
from companion.games.refusals import Malformed
from companion.matches import replay
from companion.matches.log import Log, LogError


@click.group()
def matches() -> None:
    """Look at the logged matches."""


@matches.command("list")
@data_option
@json_option
def list_matches(data: Path, as_json: bool) -> None:
    """List them, newest first."""
    with _opened(data) as log:
        listing = replay.match_list(log) if log else []
    if as_json:
        print_json(listing)
    elif listing:
        table = Table("Match", "Game", "Started", "Players", "Result")
        for match in listing:
            table.add_row(*map(Text, _row(match)))
        Console().print(table)
    else:
        click.echo(f"There are no matches in {data}.")


@matches.command()
@data_option
@json_option
def verify(data: Path, as_json: bool) -> None:
    """Check that every match reads, and replays under today's rules."""
    with _opened(data) as log:
        verdicts = {summary.id: _fault(log, summary.id) for summary in log.summaries()} if log else {}
    faults = {number: fault for number, fault in verdicts.items() if fault}
    if as_json:
        print_json({"matches": len(verdicts), "faults": faults})
    else:
        click.echo(f"Matches checked in {data}: {len(verdicts)}. Faulty: {len(faults)}.")
    if faults:
        raise click.ClickException("\n".join(f"Match {number}: {fault}" for number, fault in faults.items()))


@contextmanager
def _opened(data: Path) -> Iterator[Log | None]:
    """Looking at a folder that has no log must not make one."""
    with mistakes(), ExitStack() as stack:
        yield stack.enter_context(closing(Log(data))) if Log.exists(data) else None


def _fault(log: Log, match: int) -> str | None:
    try:
        replay.verify(log, match)
    except (LogError, Malformed) as error:
        return str(error)
    return None


def _row(match: dict[str, Any]) -> list[str]:
    started = match["started"] and f"{datetime.fromisoformat(match['started']).astimezone():%Y-%m-%d %H:%M}"
    players = (
        f"{name} ({side})" if name else side for name, side in zip(match["players"], match["sides"], strict=False)
    )
    unfinished = "in play" if match["live"] else "paused"
    result = {None: unfinished, "draw": "draw"}.get(match["result"], f"{match['result']} won")
    return [str(match["id"]), match["title"], started or "", ", ".join(players), result]
