"""The part of a live view that comes from the log alone. It is made once an entry, and not for every sighting."""

from typing import Any

from companion.games.board import Board
from companion.matches import replay
from companion.matches.match import Match

_RECENT = 12


class Recital:
    """What it gives is shared between views, and must not be altered."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._scenes: dict[int | None, tuple[int, dict[str, Any]]] = {}
        self._steps: dict[int | None, dict[int, dict[str, Any]]] = {}

    def scene(self, board: Board, seat: int | None) -> dict[str, Any]:
        match, last = self._match, self._match.entries[-1]
        if seat not in self._scenes or self._scenes[seat][0] != last.number:
            self._scenes[seat] = last.number, replay.scene(match.header, last, match.state, seat, board)
        return self._scenes[seat][1]

    def recent(self, seat: int | None) -> list[dict[str, Any]]:
        entries, told = self._match.entries[-_RECENT:], self._steps.get(seat, {})
        steps = {entry.number: told.get(entry.number) or replay.story([entry], seat)[0] for entry in entries}
        self._steps[seat], undone = steps, {entry.takes_back for entry in entries}
        return [{**step, "taken_back": number in undone} for number, step in steps.items()]
