"""The one thread that owns the referee. Cameras, buttons and pages only put work on its queue."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from calibration.table import Table
from companion.games.dice import MoreDiceNeeded
from companion.games.refusals import Malformed, Refusal
from companion.matches.log import LogError, NotInLog
from companion.referee.broadcast import Broadcast
from companion.referee.commands import Command, Stale
from companion.referee.referee import Part, Referee
from companion.tracking.sighting import Sighting
from hardware import Press

# Seconds between looks at the clock, for the box's digits and the stand-ins.
_TICK = 0.05
_PATIENCE = 30.0
_logger = logging.getLogger(__name__)

_Work = Callable[[], object]


class Service:
    """Each of `chores` runs on the referee's thread at every tick, and returns True if it changed the view."""

    def __init__(self, referee: Referee) -> None:
        self.broadcast = Broadcast()
        self.chores: list[Callable[[], bool | None]] = []
        self.snapshot = referee.survey()
        self._referee = referee
        self._queue: queue.SimpleQueue[tuple[_Work, Future[None]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="referee", daemon=True)
        self._last_fault = ""
        self.broadcast.publish("view", self.snapshot.view)

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self.broadcast.close()
        if self.running:
            self._thread.join()

    def use_table(self, table: Table) -> None:
        self._submit(partial(self._referee.use_table, table))

    def see(self, sighting: Sighting) -> None:
        self._submit(partial(self._referee.see, sighting))

    def press(self, press: Press) -> None:
        self._submit(partial(self._referee.press, press))

    def report(self, part: Part, fault: str | None) -> None:
        self._submit(partial(self._referee.report, part, fault))

    def obey(self, command: Command) -> None:
        """Returns once the result is stored and published, or raises the reason why not."""
        self._submit(partial(self._referee.obey, command)).result(_PATIENCE)

    def work(self, wait: float = 0) -> None:
        """Do what is queued, then the chores. The thread calls this; so may a test that keeps the clock."""
        with suppress(queue.Empty):
            # Only what is queued by now, so that a busy table cannot keep the chores waiting.
            for _ in range(max(1, self._queue.qsize())):
                task, done = self._queue.get(timeout=wait)
                error = self._attempt(task)
                self._attempt(self.publish)
                done.set_exception(error) if error else done.set_result(None)
        for chore in (self._referee.panel.tick, *self.chores):
            self._attempt(partial(self._do, chore))

    def publish(self) -> None:
        """For the referee's thread, or before it has started."""
        self.snapshot = self._referee.survey()
        self.broadcast.publish("view", self.snapshot.view)

    def _submit(self, task: _Work) -> Future[None]:
        done: Future[None] = Future()
        self._queue.put((task, done))
        return done

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.work(_TICK)

    def _do(self, chore: Callable[[], bool | None]) -> None:
        if chore():
            self.publish()

    def _attempt(self, task: _Work) -> Exception | None:
        try:
            task()
        except (Malformed, MoreDiceNeeded, NotInLog, Refusal, Stale) as refused:
            return refused
        except LogError as error:
            self._fault(f"{error} The last action was not made.")
            return error
        except Exception as error:
            # A slip in one game's rules must not stop the table.
            self._fault(f"The referee ran into a fault of its own ({error!r}). The match is safe in the log.")
            return error
        return None

    def _fault(self, sentence: str) -> None:
        """Shown even when the fault lies in making the view itself."""
        if sentence != self._last_fault:
            _logger.exception(sentence)
        self._last_fault = sentence
        self._referee.report("referee", sentence)
        others = [warning for warning in self.snapshot.view["warnings"] if warning != sentence]
        self.broadcast.publish("view", {**self.snapshot.view, "warnings": [*others, sentence]})
