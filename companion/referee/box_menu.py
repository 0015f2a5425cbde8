"""The agenda as a list that two buttons can walk: Next steps on, Roll takes what is shown, a held Next goes back."""

from dataclasses import dataclass
from typing import Literal

from companion.games import codes
from companion.referee.agenda import Agenda, Offer, Prompt


@dataclass(frozen=True)
class Item:
    """Roll takes an `offer`, opens a `ship` or confirms an `undo`; on a `sign` it does nothing."""

    kind: Literal["offer", "ship", "undo", "sign"]
    code: tuple[str, ...]
    label: str
    offer: str | None = None
    piece: int | None = None


_UNDO = Item("undo", (codes.UNDO,), "Undo")


class BoxMenu:
    def __init__(self) -> None:
        self._items = [Item("sign", (codes.NOTHING,), "No match is running.")]
        self._ships: dict[int, list[Item]] = {}
        self._read: set[Item] = set()
        self._held: Item | None = None
        self._cursor = 0
        # The lists that have been opened from the top one, each with the cursor to come back to.
        self._opened: list[tuple[list[Item], int]] = []

    @property
    def item(self) -> Item:
        return self._held or self._list[self._cursor]

    @property
    def _list(self) -> list[Item]:
        return self._opened[-1][0] if self._opened else self._items

    def rest(self, code: tuple[str, ...], label: str) -> None:
        self._held = None
        self._replace([Item("sign", code, label)], {})

    def follow(self, agenda: Agenda, prompt: Prompt, in_hand: int | None) -> None:
        """The cursor stays where it is for as long as the choices do."""
        signs = [
            Item(
                "sign",
                (codes.ILLEGAL if notice.kind == "refused" else codes.PUT_BACK, codes.marker(notice.piece)),
                notice.sentence,
            )
            for notice in agenda.notices
            if notice.kind != "lift-off"
        ]
        # With a ship in the air the choices are about to change, so Roll must not take the old one.
        holding = (
            [Item("sign", (codes.marker(in_hand), codes.NOTHING), "Set the ship down.")] if in_hand is not None else []
        )
        self._read &= {*signs, *holding}
        self._held = next((sign for sign in (*holding, *signs) if sign not in self._read), None)
        decision = prompt.decision
        offers = [offer for offer in prompt.offers if offer.choice.code]
        ships: dict[int, list[Item]] = {}
        items = (
            [Item("sign", decision.code or (codes.NOTHING,), decision.sentence)] if decision.code or not offers else []
        )
        # Where several ships could act the player picks the ship first, which keeps each list short.
        several = len({*decision.movable, *(offer.choice.piece for offer in offers)} - {None}) > 1
        for offer in offers:
            piece = offer.choice.piece
            if piece is None or not several or agenda.reading.proposal:
                items.append(_item(offer))
                continue
            if piece not in ships:
                items.append(Item("ship", (codes.marker(piece),), f"Choose {agenda.pieces[piece].name}", piece=piece))
            ships.setdefault(piece, []).append(_item(offer))
        items += [_item(notice.accept) for notice in agenda.notices if notice.accept and notice.kind != "sent"]
        self._replace(items, ships)

    def step(self) -> None:
        if self._held:
            self._read.add(self._held)
            self._held = None
        elif self.item is _UNDO:
            self.close()
        else:
            self._cursor = (self._cursor + 1) % len(self._list)

    def open(self, piece: int) -> None:
        self._open(self._ships[piece])

    def back(self) -> None:
        """Out of a ship's list; from the top, to the offer of an undo."""
        if self._held:
            self.step()
        if self._opened:
            self.close()
        else:
            self._open([_UNDO])

    def close(self) -> None:
        if self._opened:
            self._cursor = self._opened.pop()[1]

    def _open(self, items: list[Item]) -> None:
        self._opened.append((items, self._cursor))
        self._cursor = 0

    def _replace(self, items: list[Item], ships: dict[int, list[Item]]) -> None:
        if (items, ships) != (self._items, self._ships):
            self._items, self._ships, self._cursor, self._opened = items, ships, 0, []


def _item(offer: Offer) -> Item:
    return Item("offer", offer.choice.code, offer.choice.label, offer.id)
