"""How phones reach the Pi: by its name on the house network, or through its own hotspot."""

import json
import re
import socket
from dataclasses import dataclass
from pathlib import Path

NOTE = "hotspot.json"


@dataclass(frozen=True)
class Hotspot:
    """The Wi-Fi that the Pi offers where it finds no other. `address` is the page's URL on it."""

    name: str
    password: str
    address: str

    @property
    def join_code(self) -> str:
        """The text of a QR code that makes a phone join."""
        name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def read_hotspot(data: Path) -> Hotspot | None:
    """The hotspot that the installer noted in the data folder. None if there is none, or the note cannot be read."""
    try:
        note = json.loads((data / NOTE).read_bytes())
        values = [note[key] for key in ("name", "password", "address")]
    except (OSError, ValueError, KeyError, RecursionError, TypeError):
        return None
    return Hotspot(*values) if all(isinstance(value, str) and value for value in values) else None


def page_address(port: int) -> str:
    """The page's URL under the name that this computer announces, which is the first part of its host name."""
    name = socket.gethostname().partition(".")[0].lower()
    return f"http://{name}.local{'' if port == 80 else f':{port}'}/"
