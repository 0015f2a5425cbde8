"""Tells systemd that the service has started and is still alive."""

import math
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

INTERVAL = 2.0  # seconds between signs of life; the unit's WatchdogSec is many times this


def supervised() -> bool:
    """Whether systemd is running this process, and will start it again if it exits."""
    return bool(os.environ.get("NOTIFY_SOCKET"))


class Watchdog:
    """Call it, as often as you like, from the loop that must never hang. Outside systemd it does nothing.

    The first call reports that the service is ready. When the calls stop, systemd restarts the service.
    A call never blocks or raises. `clock` is in seconds.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._clock = clock
        self._due = -math.inf
        self._message = b"READY=1\nWATCHDOG=1"

    def __call__(self) -> None:
        if not self._address or (now := self._clock()) < self._due:
            return
        self._due = now + INTERVAL
        # What cannot be sent now is sent the next time.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(self._message, socket.MSG_DONTWAIT, self._address)
            self._message = b"WATCHDOG=1"
