"""This game's codes for the dice box."""

from companion.games.flagstone.compass import Heading

SAIL = "5A"
REORIENT = "ro"
LINE = "Ln"
IRREGULAR = "Ir"
RAKE = "cr"
PAUSE = "on"
SIDE_OF_LINE = "At"

# Seven segments have no S and no W.
_COMPASS = ("n-", "nE", "E-", "5E", "5-", "5U", "U-", "nU")

LEGEND = (
    (SAIL, "Sail there; then what lies on the way, and how it ends"),
    ("d1", "One disorder roll on the way"),
    (RAKE, "Crosses the enemy at 90°, and rakes"),
    (LINE, "Form line; after a die, the line holds"),
    (IRREGULAR, "Break line; after a die, disorder"),
    (PAUSE, "Sail this far, and go on afterwards"),
    (REORIENT, "Re-orient on the spot"),
    ("nE", "A compass point: 5 is S and U is W"),
    (SIDE_OF_LINE, "Astride a line: the square on this side of it"),
    ("H2", "Two hits"),
    ("L1", "One ship lost"),
)


def compass(heading: Heading) -> str:
    return _COMPASS[heading]


def rolls(count: int) -> str:
    return f"d{count}"


def hits(count: int) -> str:
    return f"H{count}"


def losses(count: int) -> str:
    return f"L{count}"
