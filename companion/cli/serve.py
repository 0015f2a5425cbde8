"""`companion serve`."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from calibration import Table, TableError, load_table
from companion.cli.common import data_option, mistakes
from companion.cli.hosting import host_table, listen, port_option
from companion.cli.settings import load_settings
from companion.cli.wiring import real_table
from companion.simulator.tables import demo_table
from hardware import CameraError, names_a_file, open_camera


@click.command()
@click.option(
    "--table",
    "table_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The table file. [default: table.toml in the data folder]",
)
@click.option("--camera", default="pi", show_default=True, metavar="pi|N|URL|FILE|none")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@port_option
@data_option
def serve(table_file: Path | None, camera: str, host: str, port: int, data: Path) -> None:
    """Referee a real table, and serve its page to the players' phones."""
    settings, table = load_settings(data), _table(table_file, data)
    source = None
    if table and camera != "none":
        source = partial(open_camera, camera, table.lens.image_size if table.lens else None)
        if names_a_file(camera):
            _check_file(camera)
    with mistakes(), ExitStack() as stack:
        companion = real_table(stack, table or demo_table(), data, settings.tolerance, settings.pins, source)
        if table is None:
            companion.service.report("camera", "There is no table file, so the camera is off and play is by hand.")
        host_table(stack, companion, listen(companion, host, port), host)


def _table(given: Path | None, data: Path) -> Table | None:
    path = given or data / "table.toml"
    try:
        return load_table(path) if given or path.exists() else None
    except TableError as error:
        raise click.ClickException(str(error)) from None


def _check_file(name: str) -> None:
    """A camera may come back, so it is waited for. A file that is wrong now will stay wrong."""
    try:
        open_camera(name).close()
    except CameraError as error:
        raise click.ClickException(str(error)) from None
