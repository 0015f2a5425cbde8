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
from companion.referee.lookout import Lookout
from companion.referee.miniatures import Tolerance
from companion.referee.referee import Referee
from companion.referee.service import Service
from companion.simulator.camera import SimulatedCamera
from companion.simulator.demo import DemoTable
from companion.simulator.render import Renderer
from companion.simulator.stand_ins import StandIns
from companion.simulator.tables import demo_table
from hardware import BoxError, BoxPins, Camera, DiceBox, NoHeader
from hardware.power import can_power_off, power_off
from hardware.watchdog import Watchdog
from web.app import create_app


@dataclass(frozen=True)
class Companion:
    """Nothing runs until `start`. Everything closes with the stack that it was built on."""

    log: Log
    referee: Referee
    service: Service
    lookout: Lookout | None
    app: Flask

    def start(self, stack: ExitStack) -> None:
        self.service.start()
        stack.callback(self.service.stop)
        if self.lookout:
            self.lookout.start()
            stack.callback(self.lookout.stop)


def real_table(
    stack: ExitStack,
    table: Table,
    data: Path,
    tolerance: Tolerance,
    pins: BoxPins | None,
    camera: Callable[[], Camera] | None,
) -> Companion:
    log, referee, service = _core(stack, table, data, tolerance, None, time.monotonic)
    try:
        referee.panel.box = stack.enter_context(closing(DiceBox(pins, service.press))) if pins else None
    except NoHeader:
        pass  # A laptop has no box to miss.
    except BoxError as error:
        referee.report("box", f"{error} The page does all that the box does.")
    referee.panel.power_off = power_off if can_power_off() else None
    service.chores.append(Watchdog())
    lookout = Lookout(table, camera, service) if camera else None
    service.publish()
    return Companion(log, referee, service, lookout, create_app(service, log, lookout.picture if lookout else None))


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
        demo.follow(service.snapshot.position)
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
