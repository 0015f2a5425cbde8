"""`companion address`."""

from pathlib import Path

import click
import segno

from companion.cli.common import data_option
from hardware.network import page_address, read_hotspot

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, envvar="TABLE_COMPANION_PORT", show_default=True)
@data_option
def address(port: int, data: Path) -> None:
    """Show where phones find the page, with QR codes."""
    page = page_address(port)
    click.echo(f"On your own network, the page is at {page}\n")
    _show_code(page)
    if hotspot := read_hotspot(data):
        click.echo(f"\nWhere there is no network, join the Wi-Fi {hotspot.name!r}")
        click.echo(f"with the password {hotspot.password} and open {hotspot.address}\n")
        _show_code(hotspot.join_code)


def _show_code(text: str) -> None:
    """Black on white whatever the terminal's colours, two rows to a line."""
    rows = [list(row) for row in segno.make_qr(text).matrix_iter(border=3)]
    rows.append([0] * len(rows[0]))  # a code has an odd number of rows
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        click.echo(click.style(line, fg=16, bg=231))
