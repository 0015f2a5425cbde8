"""This game's own codes for the dice box."""

PLANNING = "PL"
TARGETS = "tA"
FIRE = "Fr"
FIRE_ALL = "AL"
MARK = "bo"

LEGEND = (
    ("F1", "Take the first ready-made fleet; Next shows the others"),
    (PLANNING, "Orders are being planned, on the page"),
    (TARGETS, "Declare the proposed targets"),
    (FIRE, "Roll this model's fire"),
    (FIRE_ALL, "Roll all of the side's fire"),
    ("d3", "The damage that the fire dealt"),
    (MARK, "Mark the proposed damage boxes"),
)


def fleet(number: int) -> tuple[str, ...]:
    return (f"F{number}",) if number < 10 else ()


def dealt(damage: int) -> tuple[str, ...]:
    return (f"d{damage}",) if damage < 10 else ("d-", f"{min(damage, 99)}")
