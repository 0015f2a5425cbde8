"""Everything that a player can do. These models are the JSON that the log stores."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, TypeAdapter, ValidationError

from companion.games.decisions import Action
from companion.games.flagstone.helm import Orders
from companion.games.flagstone.options import FEWEST_SHIPS, MOST_SHIPS
from companion.games.geometry import Point
from companion.games.refusals import Malformed

# The name of a `Heading`.
_Heading = Annotated[str, Field(pattern="^([NS][EW]?|[EW])$")]
# The fastest squadron, turning and changing formation at every square, needs about half as many.
_MOST_ORDERS = 64


class _Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def plain(self) -> Action:
        return self.model_dump(mode="json", exclude_none=True)


class Deploy(_Action):
    """With no heading a squadron keeps its own, or faces the enemy."""

    type: Literal["deploy"] = "deploy"
    squadron: StrictInt
    square: str
    heading: _Heading | None = None


class Withdraw(_Action):
    type: Literal["withdraw"] = "withdraw"
    squadron: StrictInt


class LineUp(_Action):
    type: Literal["line-up"] = "line-up"


class Begin(_Action):
    type: Literal["begin"] = "begin"


class RollOff(_Action):
    type: Literal["roll-off"] = "roll-off"


class Sail(_Action):
    """The move ends with the last order, unless a fight, a broken line or a pause comes first."""

    type: Literal["sail"] = "sail"
    squadron: StrictInt
    orders: Orders = Field(max_length=_MOST_ORDERS)


class Reorient(_Action):
    """With no heading, the heading is the next decision. That keeps the box's first list short."""

    type: Literal["re-orient"] = "re-orient"
    squadron: StrictInt
    heading: _Heading | None = None


class Fire(_Action):
    type: Literal["fire"] = "fire"
    squadron: StrictInt
    target: StrictInt


class Resign(_Action):
    type: Literal["resign"] = "resign"
    side: StrictInt = Field(ge=0, le=1)


class AgreeDraw(_Action):
    type: Literal["agree-draw"] = "agree-draw"


class Correct(_Action):
    """`at` and `degrees` are as the camera or a finger gave them."""

    type: Literal["correct"] = "correct"
    squadron: StrictInt
    at: Point | None = None
    degrees: float | None = None
    ships: StrictInt | None = Field(default=None, ge=0, le=MOST_SHIPS)
    complement: StrictInt | None = Field(default=None, ge=FEWEST_SHIPS, le=MOST_SHIPS)
    in_line: StrictBool | None = None


AnyAction = Deploy | Withdraw | LineUp | Begin | RollOff | Sail | Reorient | Fire | Resign | AgreeDraw | Correct
_READER: TypeAdapter[AnyAction] = TypeAdapter(Annotated[AnyAction, Field(discriminator="type")])


def read(action: Action) -> AnyAction:
    try:
        return _READER.validate_python(action)
    except ValidationError as error:
        raise Malformed.from_validation("The action", error) from None
