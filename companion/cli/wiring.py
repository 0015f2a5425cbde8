"""Joins the log, the referee, a camera, a box and the page into one running table."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from flask import Flask

from calibration import Table
from companion.games.dice import Dice
from companion.matches.log import Log
from companion.referee.box_keeper import BoxKeeper
from companion.referee.lookout import Lookout
from companion.referee.miniatures import Tolerance
from companion.referee.referee import Referee
from companion.referee.service import Service
from companion.setup.camera_plan import CameraPlan
from companion.setup.settings import Settings
from companion.setup.workshop import Opener, Workshop, hand_table
from companion.simulator.camera import SimulatedCamera
from companion.simulator.demo import DemoTable
from companion.simulator.render import Renderer
from companion.simulator.stand_ins import StandIns
from companion.simulator.tables import demo_table
from hardware import BoxPins, DiceBox, open_camera
from hardware.power import can_power_off, power_off
from hardware.watchdog import Watchdog
from web.app import create_app


@dataclass(frozen=True)
class Companion:
    """Nothing runs until `start`. Everything closes with the stack that it was built on."""

    log: Log
    referee: Referee
    service: Service
    lookout: Lookout
    app: Flask

    def start(self, stack: ExitStack) -> None:
        self.service.start()
        stack.callback(self.service.stop)
        self.lookout.start()
        stack.callback(self.lookout.stop)


def real_table(
    stack: ExitStack,
    data: Path,
    settings: Settings,
    table: Table | None,
    table_file: Path,
    camera: CameraPlan,
    opener: Opener = open_camera,
    clock: Callable[[], float] = time.monotonic,
) -> Companion:
    """With no `table`, play is by hand until the set-up page has written one to `table_file`."""
    played_on = table or hand_table(settings.by_hand)
    log, referee, service = _core(stack, played_on, data, settings.tolerance, None, clock)
    if settings.pins:
        keeper = BoxKeeper(referee, settings.pins, service.press, clock)
        service.chores.append(stack.enter_context(closing(keeper)))
    referee.panel.power_off = power_off if can_power_off() else None
    service.chores.append(Watchdog())
    needed = table is None and settings.by_hand is None
    if needed:
        referee.report("camera", "This table has not been set up, so the camera is off and play is by hand.")
    workshop = Workshop(service, data, table_file, table, camera, needed=needed, opener=opener, clock=clock)
    service.publish()
    app = create_app(service, log, workshop.lookout.picture, workshop=workshop)
    return Companion(log, referee, service, workshop.lookout, app)


def simulated_table(
    stack: ExitStack,
    data: Path,
    tolerance: Tolerance,
    dice: Dice | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> tuple[Companion, DemoTable, SimulatedCamera]:
    """The real tracker reads drawn pixels, and the real dice box sits on mock pins."""
    table = demo_table()
    log, referee, service = _core(stack, table, data, tolerance, dice, clock)
    demo = DemoTable(table, clock)
    referee.panel.box = stack.enter_context(
        closing(DiceBox(BoxPins(), service.press, demo.box.factory, demo.box.clock))
    )
    camera = SimulatedCamera(demo.scene, Renderer(table))
    lookout = Lookout(table, lambda: camera, service)

    def keep_up() -> None:
        demo.follow(service.snapshot)
        service.broadcast.publish("demo", demo.view())

    service.chores.append(keep_up)
    service.publish()
    return Companion(log, referee, service, lookout, create_app(service, log, lookout.picture, demo)), demo, camera


def _core(
    stack: ExitStack, table: Table, data: Path, tolerance: Tolerance, dice: Dice | None, clock: Callable[[], float]
) -> tuple[Log, Referee, Service]:
    log = stack.enter_context(closing(Log(data)))
    referee = Referee(table, log, tolerance, dice, clock)
    service = Service(referee)
    service.chores.append(StandIns(referee, random.Random(), clock))
    return log, referee, service
