"""The live picture, shared out so that a roomful of phones leaves the Wi-Fi free for rulings."""

import threading
import time
from collections.abc import Callable

from flask import Flask, Response, request

from web import access

Pictures = Callable[[], tuple[int, bytes] | None]

# Pictures a second: for one device, and for all of them together.
_MOST_EACH = 8
_MOST_IN_ALL = 24
_STILL_WATCHING = 5.0  # seconds


class _Audience:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asked_at: dict[str, float] = {}

    def wait_for(self, device: str) -> int:
        """Milliseconds until this device's next turn."""
        now = time.monotonic()
        with self._lock:
            watching = {each: asked for each, asked in self._asked_at.items() if now - asked < _STILL_WATCHING}
            self._asked_at = watching | {device: now}
            return round(1000 * max(1 / _MOST_EACH, len(self._asked_at) / _MOST_IN_ALL))


def install(app: Flask, pictures: Pictures | None) -> None:
    audience = _Audience()

    @app.get("/api/picture.jpg")
    def picture() -> Response:
        headers = {"Picture-Wait": str(audience.wait_for(access.guest().device))}
        latest = pictures() if pictures else None
        if latest is None or latest[0] == request.args.get("after", type=int):
            return Response(status=204, headers=headers)
        return Response(latest[1], mimetype="image/jpeg", headers=headers | {"Picture-Number": str(latest[0])})
