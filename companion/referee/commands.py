"""What a page can ask of the referee."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError

from companion.games.refusals import Malformed

_Read = TypeVar("_Read")
_Inches = Annotated[float, Field(ge=-10_000, le=10_000)]


class Stale(Exception):
    """The command answers a decision that has since changed."""


class Message(BaseModel):
    """JSON from a page. Unknown keys and numbers that are not finite are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Choose(Message):
    """A choice's id stands for its decision too. With `dice`, those faces are used in place of a roll."""

    type: Literal["choose"] = "choose"
    choice: str
    dice: Annotated[list[int], Field(max_length=200)] | None = None


class Place(Message):
    """Set a piece down by hand; with no place, where the camera sees it."""

    type: Literal["place"] = "place"
    piece: int
    at: tuple[_Inches, _Inches] | None = None


class Cancel(Message):
    """Forget that a piece was set down."""

    type: Literal["cancel"] = "cancel"
    piece: int


class Undo(Message):
    type: Literal["undo"] = "undo"
    match: int
    entry: int


class HandOver(Message):
    type: Literal["hand-over"] = "hand-over"
    seat: int
    stand_in: bool


def _one_line(name: str) -> str:
    """With no control characters, which a terminal would obey when it lists the matches."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", name).split())


class Player(Message):
    name: Annotated[str, StringConstraints(max_length=40), AfterValidator(_one_line)] = ""
    stand_in: bool = False


class NewMatch(Message):
    type: Literal["new"] = "new"
    game: str
    players: list[Player]
    options: dict[str, Any] = {}
    line_up: bool = True


class Resume(Message):
    """Make a logged match the live one; with none, pause and leave the table free."""

    type: Literal["resume"] = "resume"
    match: int | None


Command = Choose | Place | Cancel | Undo | HandOver | NewMatch | Resume
_READER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def read_command(text: bytes | str) -> Command:
    return read_message(_READER, text)


def read_message(reader: TypeAdapter[_Read], text: bytes | str) -> _Read:
    try:
        return reader.validate_json(text, strict=True)
    except ValidationError as error:
        raise Malformed.from_validation("The command", error) from None
