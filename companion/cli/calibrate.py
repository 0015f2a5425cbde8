"""`companion calibrate`: measure the camera's lens."""

import re
from dataclasses import asdict, replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from calibration import PictureError, TableError, load_table
from calibration.board import Board, Calibration, View, calibrate_lens, find_board
from calibration.dictionary import dictionary_named
from calibration.pictures import read_picture, to_grey
from calibration.table_file import save_lens
from companion.cli.common import json_option, print_json

_KIT = Board()


@click.group()
def calibrate() -> None:
    """Measure the camera."""


@calibrate.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--table", "table_file", required=True, type=click.Path(path_type=Path), help="The file to write into.")
@click.option("--board", default=f"{_KIT.columns}x{_KIT.rows}", show_default=True, help="Squares across and down.")
@click.option("--square", default=_KIT.square, show_default=True, help="The side of a square, in mm.")
@click.option("--marker", default=_KIT.marker, show_default=True, help="The side of a marker, in mm.")
@click.option("--dictionary", default=_KIT.dictionary, show_default=True, help="The board's markers.")
@json_option
def lens(
    photos: tuple[Path, ...], table_file: Path, board: str, square: float, marker: float, dictionary: str, as_json: bool
) -> None:
    """Calibrate the lens from photographs of a ChArUco board, and write [lens] into the table file.

    Take ten or more, in the camera mode that you play in, with the board tilted and in every part of the frame.
    """
    chosen = _board(board, square, marker, dictionary)
    try:
        load_table(table_file)
        result = _calibrate(photos, chosen)
        save_lens(table_file, result.lens)
    except (PictureError, TableError) as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json(asdict(result))
        return
    for name, reason in result.dropped.items():
        click.echo(f"Left out {click.format_filename(name)}: {reason}.")
    for warning in result.warnings:
        click.echo(warning)
    written = click.format_filename(table_file)
    click.echo(f"Wrote [lens] to {written}: {len(result.used)} photographs agree to {result.error:.2f} pixels.")


def _board(squares: str, square: float, marker: float, dictionary: str) -> Board:
    if not (size := re.fullmatch(r"\s*(\d{1,3})\s*[xX×]\s*(\d{1,3})\s*", squares)):
        raise click.UsageError(f'--board is "{squares}", but must be squares across and down, such as 9x6.')
    try:
        name = dictionary_named(dictionary)
    except ValueError as error:
        raise click.UsageError(f"--dictionary {error}.") from None
    try:
        return Board(int(size[1]), int(size[2]), square, marker, name)
    except ValueError as error:
        raise click.UsageError(str(error)) from None


def _calibrate(photos: tuple[Path, ...], board: Board) -> Calibration:
    console = Console(stderr=True)
    views: dict[str, View | None] = {}
    unread: dict[str, PictureError] = {}
    size = None
    for photo in track(photos, "Finding the board", console=console, transient=True, disable=not console.is_terminal):
        try:
            view = views[str(photo)] = find_board(to_grey(read_picture(photo, like=size)), board)
        except PictureError as error:
            unread[str(photo)] = error
        else:
            size = size or (view.size if view else None)
    if not views:
        raise next(iter(unread.values()))
    result = calibrate_lens(views)
    return replace(result, dropped={**result.dropped, **dict.fromkeys(unread, "it cannot be read as a picture")})
