"""The dice box's tunes."""

import logging
import queue
import threading

from gpiozero import Factory, TonalBuzzer
from gpiozero.tones import Tone

Tune = tuple[tuple[int, float], ...]  # notes, in hertz and seconds

TUNES: dict[str, Tune] = {
    "roll": ((1175, 0.03), (784, 0.03), (1319, 0.04), (880, 0.05), (1047, 0.07)),
    "ok": ((1047, 0.06), (1568, 0.09)),
    "error": ((330, 0.12), (247, 0.25)),
    "win": ((523, 0.12), (659, 0.12), (784, 0.12), (1047, 0.25), (784, 0.12), (1047, 0.45)),
}

log = logging.getLogger(__name__)


class Buzzer:
    """A passive piezo that plays on a thread of its own. A new tune cuts the last one short."""

    def __init__(self, pin: int, pin_factory: Factory) -> None:
        self._piezo = TonalBuzzer(pin, octaves=2, pin_factory=pin_factory)
        self._tunes: queue.SimpleQueue[Tune | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="dice box buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Tune) -> None:
        self._tunes.put(tune)

    def close(self) -> None:
        self._tunes.put(None)
        self._thread.join(1.0)
        self._piezo.close()

    def _run(self) -> None:
        notes: Tune | None = ()
        while notes is not None:
            hertz, seconds = notes[0] if notes else (None, None)
            rest = notes[1:]
            try:
                self._piezo.play(Tone(frequency=hertz) if hertz else None)
            except Exception:  # whatever the pin library raises, the game goes on in silence
                log.exception("The buzzer failed.")
            try:
                notes = self._tunes.get(timeout=seconds)
            except queue.Empty:
                notes = rest
