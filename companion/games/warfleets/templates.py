"""The two sets of movement templates. Lengths are in inches, and are taken along the centre line."""

import math
from dataclasses import dataclass
from typing import NamedTuple

_MM = 1 / 25.4

# Degrees to starboard.
BENDS = {"turn-left": -90, "bank-left": -45, "straight": 0, "bank-right": 45, "turn-right": 90}
_WORDS = {bend: words for words, bend in BENDS.items()}


class Template(NamedTuple):
    """`number` is printed on it, and is what it uses of a model's speed."""

    number: int
    bend: int

    @property
    def name(self) -> str:
        return f"{self.number} {_WORDS[self.bend]}"


TEMPLATES = tuple(Template(number, bend) for number in range(1, 6) for bend in _WORDS if number <= 3 or not bend)


@dataclass(frozen=True)
class TemplateSet:
    """A straight is `step` long for each of its number. Radii are those of templates 1, 2 and 3."""

    name: str
    width: float
    step: float
    bank_radii: tuple[float, ...]
    turn_radii: tuple[float, ...]
    halves_speeds: bool = False

    def radius(self, template: Template) -> float:
        """Of a bank or a turn."""
        return (self.bank_radii if abs(template.bend) == 45 else self.turn_radii)[template.number - 1]

    def length(self, template: Template) -> float:
        if template.bend:
            return self.radius(template) * math.radians(abs(template.bend))
        return self.step * template.number

    def speed(self, published: int) -> int:
        return math.ceil(published / 2) if self.halves_speeds else published


INCH = TemplateSet(
    "inch",
    width=0.75,
    step=1.0,
    bank_radii=tuple(4 * number / math.pi for number in (1, 2, 3)),
    turn_radii=tuple(2 * number / math.pi for number in (1, 2, 3)),
)
X_WING = TemplateSet(
    "x-wing",
    width=20 * _MM,
    step=40 * _MM,
    bank_radii=(80 * _MM, 130 * _MM, 180 * _MM),
    turn_radii=(35 * _MM, 62.5 * _MM, 90 * _MM),
    halves_speeds=True,
)
SETS = {each.name: each for each in (INCH, X_WING)}
