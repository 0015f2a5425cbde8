"""The latest message on each channel, for any number of listeners. A slow listener skips to the newest."""

import json
import threading
from collections.abc import Iterator


class Broadcast:
    def __init__(self) -> None:
        self._latest: dict[str, str] = {}
        self._changed = threading.Condition()
        self._closed = False

    def publish(self, channel: str, message: object) -> None:
        """Encodes it once, however many are listening."""
        text = json.dumps(message, separators=(",", ":"), allow_nan=False)
        with self._changed:
            if self._latest.get(channel) != text:
                self._latest[channel] = text
                self._changed.notify_all()

    def latest(self, channel: str) -> str:
        with self._changed:
            return self._latest[channel]

    def listen(self, patience: float) -> Iterator[dict[str, str]]:
        """Everything at first, then each change; an empty batch after `patience` seconds of silence."""
        heard: dict[str, str] = {}
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._latest != heard, patience)
                if self._closed:
                    return
                news = {channel: text for channel, text in self._latest.items() if heard.get(channel) != text}
            heard.update(news)
            yield news

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
