"""For those who would rather move by template and write their orders down."""

from companion.games import printables
from companion.games.warfleets.templates import INCH, TEMPLATES

_KINDS = {0: ("straight", "#cfe4ff"), 45: ("bank", "#cdeed6"), 90: ("turn", "#ffe3b8")}

# A bank or a turn is the same card to either side: a left one is a right one travelled backwards.
PRINTABLES: tuple[printables.Printable, ...] = (
    *(
        printables.Template(f"{each.number} {kind}", INCH.length(each), each.bend, INCH.width, colour)
        for bend, (kind, colour) in _KINDS.items()
        for each in TEMPLATES
        if each.bend == bend
    ),
    printables.Form(
        "Movement sheet",
        'One row for each model, and one column for each round. Write the action and then its templates, as in "Move '
        '3 bank-left, 2 straight". A Move pivots 90° at most, a Cruise or a Ram 45° and a Hold 180°; a squadron has '
        "no limit. Keep the sheet hidden until every order is written.",
        (("Model", 2), ("Move / cruise", 1.5), *((f"Round {number}", 3) for number in range(1, 5))),
    ),
)
