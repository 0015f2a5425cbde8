"""Keeps the dice box attached: one that cannot be opened, or fails, is named on the page and tried again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.referee.referee import Referee
from hardware import BoxError, DiceBox, NoHeader

_RETRY = 5.0  # seconds


class BoxKeeper:
    """A chore for the referee's thread. It stands between the panel and the box, so that no fault gets past it."""

    def __init__(self, referee: Referee, open_box: Callable[[], DiceBox], clock: Callable[[], float]) -> None:
        self._referee, self._open_box, self._clock = referee, open_box, clock
        self._box: DiceBox | None = None
        self._face = ("  ", False, False)
        self._due: float | None = clock()
        self._fault: str | None = None
        self._published: tuple[bool, str | None] = (False, None)

    def __call__(self) -> bool:
        if self._due is not None and self._clock() >= self._due:
            self._attach()
        before, self._published = self._published, (self._box is not None, self._fault)
        return before != self._published

    def show(self, digits: str, attacker: bool, defender: bool) -> None:
        self._face = (digits, attacker, defender)
        with self._watching():
            if self._box:
                self._box.show(*self._face)

    def sound(self, name: str) -> None:
        with self._watching():
            if self._box:
                self._box.sound(name)

    def close(self) -> None:
        box, self._box, self._referee.panel.box = self._box, None, None
        if box:
            with suppress(Exception):  # a box that has failed may fail to close as well
                box.close()

    def _attach(self) -> None:
        self._due = None
        try:
            self._box = self._open_box()
        except NoHeader:
            return  # A laptop has no box to miss.
        except BoxError as error:
            self._lose(str(error))
            return
        self._referee.panel.box, self._fault = self, None
        self._referee.report("box", None)
        self.show(*self._face)

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except ValueError:
            raise  # the caller's slip, not the box's
        except Exception as error:  # lgpio's errors have no narrower base
            self.close()
            self._lose(f"The dice box has stopped working ({error}).")

    def _lose(self, fault: str) -> None:
        self._due, self._fault = self._clock() + _RETRY, fault
        self._referee.report("box", f"{fault} The page does all that the box does, until it is back.")
