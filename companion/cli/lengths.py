"""An option that is a length, as people write them."""

import click

from calibration.lengths import to_inches


class Length(click.ParamType):  # type: ignore[type-arg]  # Click 8.2 cannot subscript it
    """Gives inches."""

    name = "length"

    def __init__(self, least: float, most: float) -> None:
        self._least, self._most = least, most

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            inches = to_inches(value, "in")
        except ValueError as error:
            self.fail(f"it {error}.", param, ctx)
        if not self._least <= inches <= self._most:
            limits = f"from {self._least:g} in to {self._most:g} in"
            self.fail(f'"{value}" is not {limits}. A bare number is in inches; try "20 mm".', param, ctx)
        return inches
