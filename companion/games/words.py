"""Wording that the games share."""

from collections.abc import Sequence


def inches(length: float, places: int = 1) -> str:
    """Always with a decimal point, which is how the page finds lengths to show in centimetres.

    A small length gets more places, because "0.0 in too far" explains nothing.
    """
    # Rounded first, so that two bases in contact read the same whichever way the last bit fell.
    length = round(length, 6)
    while places < 3 and 0 < length < 0.95 * 10**-places:
        places += 1
    return f"{length:.{places}f} in"


def exact_inches(length: float) -> str:
    """For a limit or a setting, where 2.25 must not read as 2.2."""
    return inches(length, 1 if round(length, 1) == round(length, 2) else 2)


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
