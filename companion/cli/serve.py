"""`companion serve`."""

from contextlib import ExitStack
from pathlib import Path

import click

from calibration import TableError, load_table
from companion.cli.common import data_option, mistakes
from companion.cli.hosting import host_table, listen, port_option
from companion.cli.settings import load_settings
from companion.cli.wiring import real_table
from companion.setup.camera_plan import CameraPlan
from hardware import CameraError, open_camera


@click.command()
@click.option(
    "--table",
    "table_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The table file. [default: table.toml in the data folder]",
)
@click.option("--camera", metavar="pi|N|URL|FILE|none", help="[default: the one picked on the set-up page, or pi]")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@port_option
@data_option
def serve(table_file: Path | None, camera: str | None, host: str, port: int, data: Path) -> None:
    """Referee a real table, and serve its page to the players' phones.

    With no table file, the page leads through setting one up.
    """
    settings, path = load_settings(data), table_file or data / "table.toml"
    try:
        table = load_table(path) if table_file or path.exists() else None
    except (OSError, TableError) as error:
        raise click.ClickException(str(error)) from None
    plan = CameraPlan.at_start(settings, camera)
    if plan.is_file:
        _check_file(plan.source)
    with mistakes(), ExitStack() as stack:
        companion = real_table(stack, data, settings, table, path, plan)
        host_table(stack, companion, listen(companion, host, port), host)


def _check_file(name: str) -> None:
    """A camera may come back, so it is waited for. A file that is wrong now will stay wrong."""
    try:
        open_camera(name).close()
    except CameraError as error:
        raise click.ClickException(str(error)) from None
