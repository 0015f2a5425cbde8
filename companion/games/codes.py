"""The dice box's vocabulary. Each code fits its two digits."""

ACCEPT = "Ac"
DAMAGED = "dA"
DECLINE = "no"
DESTROYED = "dE"
DISABLED = "dI"
DRAW = "=="
END_TURN = "En"
EVADE = "Eu"
FINISHED = "Fi"
FLAG = "FL"
GO = "Go"
ILLEGAL = "IL"
LINE_UP = "LU"
NOTHING = "--"
PUT_BACK = "Pb"
RAM = "rA"
UNDO = "Un"


def marker(number: int) -> str:
    return f"{number % 100:02}"


def player(seat: int) -> str:
    return f"P{seat + 1}"
