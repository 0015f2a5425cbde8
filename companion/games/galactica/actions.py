"""Everything that a player can do. These models are the JSON that the log stores."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from companion.games.decisions import Action
from companion.games.galactica.cells import SIZE, Heading
from companion.games.galactica.fleet import Fleet
from companion.games.refusals import Malformed

Side = Annotated[int, Field(ge=0, le=1, strict=True)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def plain(self) -> Action:
        return self.model_dump(mode="json", exclude_none=True)


class Pose(_Model):
    stern: str
    heading: Heading


class Place(_Model):
    """The capital ship comes first."""

    type: Literal["place"] = "place"
    side: Side
    ships: tuple[Pose, ...]

    @classmethod
    def of(cls, fleet: Fleet) -> "Place":
        return cls(side=fleet.side, ships=tuple(Pose(stern=s.stern.name, heading=s.heading) for s in fleet.ships))


class Fire(_Model):
    type: Literal["fire"] = "fire"
    side: Side
    cell: str


class Jump(_Model):
    """Gives the pose of the first ship afloat alone, so no jump can bend or mirror a formation."""

    type: Literal["jump"] = "jump"
    side: Side
    stern: str
    heading: Heading

    @classmethod
    def to(cls, fleet: Fleet) -> "Jump":
        return cls(side=fleet.side, stern=fleet.lead.stern.name, heading=fleet.lead.heading)


class Move(_Model):
    type: Literal["move"] = "move"
    side: Side
    towards: Heading
    distance: int = Field(ge=1, le=SIZE, strict=True)


class Stay(_Model):
    type: Literal["stay"] = "stay"
    side: Side


class Repair(_Model):
    """With no cell, there is nothing to repair."""

    type: Literal["repair"] = "repair"
    side: Side
    cell: str | None = None


class Resign(_Model):
    type: Literal["resign"] = "resign"
    side: Side


class AgreeDraw(_Model):
    type: Literal["agree-draw"] = "agree-draw"


AnyAction = Place | Fire | Jump | Move | Stay | Repair | Resign | AgreeDraw
_READER: TypeAdapter[AnyAction] = TypeAdapter(Annotated[AnyAction, Field(discriminator="type")])


def read(action: Action) -> AnyAction:
    try:
        return _READER.validate_python(action)
    except ValidationError as error:
        raise Malformed.from_validation("The action", error) from None
