"""The tokens for Capture the Flag."""

from collections.abc import Sequence

from companion.games.galactic_patrol.arena import SIDES
from companion.games.printables import Token

_COLOURS = ("#ff8a83", "#85bcff", "#f5cb4c", "#7ddd9b", "#cba4ff", "#ffad66", "#66ded5", "#cdd2dc")


def tokens(markers: Sequence[int]) -> tuple[Token, ...]:
    """The flag takes the highest marker and each side's starbase the next one down, as in `Arena`."""
    roles = [("Flag", "#fff3a8"), *zip((f"{side} starbase" for side in SIDES), _COLOURS, strict=True)]
    return tuple(Token(piece, *role) for piece, role in zip(sorted(markers, reverse=True), roles, strict=False))
