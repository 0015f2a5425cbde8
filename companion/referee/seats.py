"""Which device holds which seat. A seat outlives a reload, a sleeping phone and a restart."""

import json
import logging
import secrets
from collections.abc import Mapping
from pathlib import Path

from calibration.storing import store
from companion.games.refusals import Refusal

_FILE = "seats.json"
_FORMAT = 1
_logger = logging.getLogger(__name__)


class Seats:
    """Changed on the referee's thread alone; any thread may read it. With no folder, nothing is stored."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / _FILE
        self._holders: Mapping[tuple[int, int], str] = self._load()
        self._tickets: dict[tuple[int, int], str] = {}

    def holders(self, match: int) -> dict[int, str]:
        return {seat: device for (number, seat), device in self._holders.items() if number == match}

    def take(self, match: int, seat: int, device: str, ticket: str = "") -> None:
        """A seat that is held changes hands only with the ticket that its holder gave out."""
        holder, wanted = self._holders.get((match, seat), device), self._tickets.get((match, seat))
        if holder != device and not (wanted and secrets.compare_digest(wanted.encode(), ticket.encode())):
            raise Refusal("seat", "Another phone holds that seat. Move it from there, or ask the owner to free it.")
        self._change(match, seat, {**self._holders, (match, seat): device})

    def ticket(self, match: int, seat: int) -> str:
        """Good for one move of the seat, until the next is given out."""
        self._tickets[match, seat] = secrets.token_urlsafe(9)
        return self._tickets[match, seat]

    def free(self, match: int, seat: int) -> None:
        self._change(match, seat, {key: device for key, device in self._holders.items() if key != (match, seat)})

    def clear(self, match: int) -> None:
        """For a new match, whose number may be an old one's if the log was lost."""
        for seat in self.holders(match):
            self.free(match, seat)

    def _change(self, match: int, seat: int, holders: Mapping[tuple[int, int], str]) -> None:
        self._holders = holders
        self._tickets.pop((match, seat), None)
        rows = [{"match": number, "seat": each, "device": device} for (number, each), device in holders.items()]
        try:
            if self._path:
                store(self._path, json.dumps({"format": _FORMAT, "seats": rows}).encode())
        except OSError as error:
            # Play goes on. After a restart the seat is free, and can be taken again.
            _logger.warning("The seats cannot be stored in %s: %s.", self._path, error.strerror)

    def _load(self) -> dict[tuple[int, int], str]:
        try:
            rows = json.loads(self._path.read_bytes())["seats"] if self._path else []
            return {(int(row["match"]), int(row["seat"])): str(row["device"]) for row in rows}
        except FileNotFoundError:
            return {}
        except (OSError, ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
            _logger.warning("%s cannot be read (%r), so every seat is free.", self._path, error)
            return {}
