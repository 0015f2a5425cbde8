"""Shows devices to the seats of the live match."""

from companion.games.refusals import Malformed, Refusal
from companion.referee.commands import Stale
from companion.referee.live_match import LiveMatch
from companion.referee.seats import Seats


class Usher:
    """For one seat. It runs on the referee's thread, so two phones cannot both be given it."""

    def __init__(self, seats: Seats, live: LiveMatch | None, match: int, seat: int) -> None:
        if live is None or live.match.id != match:
            raise Stale("That match is not on the table now.")
        if not live.match.game.has_secrets:
            raise Malformed(f"{live.match.game.title} has no secrets, so it needs no seats.")
        if seat not in range(live.match.header.setup.seats):
            raise Malformed(f"This match has no seat {seat}.")
        self._seats, self._match, self._seat = seats, live.match, seat
        self._holder = seats.holders(match).get(seat)

    def take(self, device: str, ticket: str = "") -> None:
        if self._holder is None and self._seat in self._match.stand_ins:
            raise Refusal("seat", "A stand-in plays that side. Take it back in the match's menu first.")
        self._seats.take(self._match.id, self._seat, device, ticket)

    def move(self, device: str) -> str:
        """A ticket with which another device may take the seat over."""
        self._check_holder(device)
        return self._seats.ticket(self._match.id, self._seat)

    def leave(self, device: str) -> None:
        self._check_holder(device)
        self._seats.free(self._match.id, self._seat)

    def free(self) -> None:
        """For the table's owner, when the phone that holds it is flat or gone."""
        if self._holder is not None:
            self._match.note_freed(self._seat)
            self._seats.free(self._match.id, self._seat)

    def _check_holder(self, device: str) -> None:
        if self._holder != device:
            raise Refusal("seat", "This phone does not hold that seat.")
