"""A board and ship strips for each side."""

from companion.games.galactica.rules import LENGTHS, SIDES, ship_name
from companion.games.printables import HiddenBoard

_COLOURS = ("#ffb3ad", "#b3d4ff")


def hidden_boards() -> tuple[HiddenBoard, ...]:
    return tuple(
        HiddenBoard(seat, side, colour, tuple((ship_name(seat, strip), cells) for strip, cells in enumerate(lengths)))
        for seat, (side, colour, lengths) in enumerate(zip(SIDES, _COLOURS, LENGTHS, strict=True))
    )
