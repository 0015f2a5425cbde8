"""The games, as pure reducers: no input or output, no clock, and dice only as they are handed in."""

from collections.abc import Mapping
from typing import Any

from companion.games.flagstone import Flagstone
from companion.games.galactic_patrol import GalacticPatrol
from companion.games.galactica import Galactica
from companion.games.game import Game
from companion.games.refusals import Malformed
from companion.games.warfleets import Warfleets

_GAMES: list[Game[Any]] = [
    GalacticPatrol(),
    Flagstone(),
    Galactica(),
    Warfleets(),
]
GAMES: Mapping[str, Game[Any]] = {game.name: game for game in _GAMES}


def find_game(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Malformed(f"There is no game called {name!r}; the games are {', '.join(GAMES)}.")
    return GAMES[name]
