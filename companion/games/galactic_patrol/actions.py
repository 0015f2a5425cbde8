"""Everything that a player can do. These models are the JSON that the log stores."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from companion.games.decisions import Action
from companion.games.galactic_patrol.state import Condition
from companion.games.geometry import Point
from companion.games.refusals import Malformed


class _Action(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def plain(self) -> Action:
        return self.model_dump(mode="json", exclude_none=True)


class Place(_Action):
    """Deploy a ship or a starbase; with no place, take the ship out of the match."""

    type: Literal["place"] = "place"
    piece: int
    at: Point | None = None
    heading: float | None = None
    error: float = Field(default=0.0, ge=0)


class LineUp(_Action):
    type: Literal["line-up"] = "line-up"


class Begin(_Action):
    type: Literal["begin"] = "begin"


class Move(_Action):
    """A move, an evasion or the rest of a move. Firing from its end keeps what is left of it."""

    type: Literal["move"] = "move"
    ship: int
    to: Point
    fire_at: int | None = None
    error: float = Field(default=0.0, ge=0)


class Fire(_Action):
    type: Literal["fire"] = "fire"
    ship: int
    target: int


class Ram(_Action):
    """With no bearing the rammer takes the shortest clear line."""

    type: Literal["ram"] = "ram"
    ship: int
    target: int
    bearing: float | None = None


class Pass(_Action):
    """Pass the turn, end it, or decline to answer a miss."""

    type: Literal["pass"] = "pass"


class DropFlag(_Action):
    type: Literal["drop-flag"] = "drop-flag"
    at: Point


class RuleOut(_Action):
    """Decide a close call against the acting player. With `at`, it is about a shot from there, after a move."""

    type: Literal["rule-out"] = "rule-out"
    ship: int
    target: int
    ram: bool = False
    at: Point | None = None
    error: float = Field(default=0.0, ge=0)


class Resign(_Action):
    type: Literal["resign"] = "resign"
    side: int


class AgreeDraw(_Action):
    type: Literal["agree-draw"] = "agree-draw"


class Correct(_Action):
    type: Literal["correct"] = "correct"
    piece: int
    at: Point | None = None
    error: float = Field(default=0.0, ge=0)
    condition: Condition | None = None
    carries_flag: bool | None = None


AnyAction = Place | LineUp | Begin | Move | Fire | Ram | Pass | DropFlag | RuleOut | Resign | AgreeDraw | Correct
_READER: TypeAdapter[AnyAction] = TypeAdapter(Annotated[AnyAction, Field(discriminator="type")])


def read(action: Action) -> AnyAction:
    try:
        return _READER.validate_python(action)
    except ValidationError as error:
        raise Malformed.from_validation("The action", error) from None
