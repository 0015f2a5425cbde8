"""This game's codes for the dice box."""

DAMAGED = "dA"
DECLINE = "no"
DISABLED = "dI"
EVADE = "Eu"
FLAG = "FL"

LEGEND = (
    (EVADE, "May answer a miss; after a move, evade here"),
    (DECLINE, "Decline"),
    (DAMAGED, "Damaged"),
    (DISABLED, "Disabled"),
    (FLAG, "The flag is taken or placed"),
)
