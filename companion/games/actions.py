"""What each game's actions are made of. Their JSON is what the log stores."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from companion.games.decisions import Action
from companion.games.refusals import Malformed

_Read = TypeVar("_Read")

# In a game for two.
EitherSide = Annotated[int, Field(ge=0, le=1, strict=True)]


class Json(BaseModel):
    """An action or a worksheet's draft. Unknown keys and numbers that are not finite are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def plain(self) -> Action:
        return self.model_dump(mode="json", exclude_none=True)


def reader(kinds: TypeAdapter[_Read]) -> Callable[[Action], _Read]:
    def read(action: Action) -> _Read:
        try:
            return kinds.validate_python(action)
        except ValidationError as error:
            raise Malformed.from_validation("The action", error) from None

    return read
