"""What the dice box shows of this game. Everyone at the table can see it."""

from companion.games.galactica.state import State

HIT = "Hi"
MISS = "oo"
MOVED = "JU"

LEGEND = (
    (HIT, "Hit"),
    (MISS, "Miss"),
    (MOVED, "A fleet has jumped or moved"),
    ("F4", "The FTL Counter: volleys left in the fight"),
    ("E2", "The Earth Counter: escapes so far"),
)


def ftl(count: int) -> str:
    return f"F{count}"


def earth(count: int) -> str:
    """The tenth escape ends the match, so one digit is enough."""
    return f"E{count}"


def counters(state: State) -> tuple[str, ...]:
    counts_escapes = state.rules.earth and state.phase != "placing"
    return (*([ftl(state.ftl)] if state.ftl else []), *([earth(state.escapes)] if counts_escapes else []))
