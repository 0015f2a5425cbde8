"""`companion bench`: the tracker's speed and accuracy on this machine, beside OpenCV's detector."""

import platform
from dataclasses import asdict

import click
import cv2
import numpy as np
import rich.box
import rich.table
from rich.console import Console
from rich.progress import track

from companion.cli.common import json_option, print_json
from companion.simulator.benchmark import Result, Score, run

_CASES = (((2304, 1296), 6), ((2304, 1296), 60), ((2304, 1296), 90), ((1280, 720), 6), ((4608, 2592), 6))


@click.command()
@click.option("--quick", is_flag=True, help="Only six ships at 2304x1296.")
@json_option
def bench(quick: bool, as_json: bool) -> None:
    """Time the tracker beside OpenCV's detector, on drawn frames of a hand moving ships."""
    console = Console(stderr=True)
    cases = _CASES[:1] if quick else _CASES
    steps = track(cases, "Playing", console=console, transient=True, disable=not console.is_terminal)
    results = [run(size, ships) for size, ships in steps]
    versions = {"python": platform.python_version(), "numpy": np.__version__, "opencv": cv2.__version__}
    if as_json:
        print_json({"machine": platform.machine(), **versions, "cases": [asdict(each) for each in results]})
    else:
        _show(results, ", ".join([platform.machine(), *(f"{name} {version}" for name, version in versions.items())]))


def _show(results: list[Result], machine: str) -> None:
    speed = _columns("CPU a frame, on one thread", "Tracker", "OpenCV", "Ratio", "First frame", "Moves", "False")
    accuracy = _columns("Ships found, and their error at p95", "Tracker", "OpenCV, tuned")
    for each in results:
        case = "{}x{}".format(*each.size), str(each.ships)
        times = f"{each.tracker.milliseconds:.1f} ms", f"{each.opencv.milliseconds:.0f} ms", f"{each.ratio:.0f}×"
        events = f"{each.moves_reported} of {each.moves}", str(each.false_events)
        speed.add_row(*case, *times, f"{each.first_frame_milliseconds:.0f} ms", *events)
        accuracy.add_row(*case, _accuracy(each.tracker), _accuracy(each.opencv))
    Console(highlight=False).print(speed, accuracy, machine)


def _accuracy(score: Score) -> str:
    return f"{score.found}, {score.inches:.3f} in, {score.degrees:.2f}°" if score.found else "none"


def _columns(title: str, *names: str) -> rich.table.Table:
    columns = (rich.table.Column(name, justify="right") for name in ("Frame", "Ships", *names))
    return rich.table.Table(*columns, title=title, box=rich.box.SIMPLE_HEAD, collapse_padding=True)
