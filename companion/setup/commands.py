"""What the set-up page can ask for. Lengths are in inches."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from companion.games.refusals import Malformed
from companion.setup.mounts import Style

_Number = Annotated[float, Field(ge=-1e6, le=1e6)]
_Point = tuple[_Number, _Number]
_Count = Annotated[int, Field(ge=1, le=100)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Plain(_Model):
    """The commands that say all in their name."""

    type: Literal[
        "open", "close", "save", "discard", "refocus", "turn", "wave", "stop-waving", "calibrate", "forget-lens"
    ]


class PickCamera(_Model):
    type: Literal["camera"] = "camera"
    source: Annotated[str, Field(max_length=2000)]


class Mains(_Model):
    type: Literal["mains"] = "mains"
    hertz: Literal[50, 60] | None


class AnchorSize(_Model):
    type: Literal["anchor-size"] = "anchor-size"
    size: _Number


class Tape(_Model):
    """With `sure`, the length stands whatever the picture says."""

    type: Literal["tape"] = "tape"
    anchors: tuple[int, int]
    length: _Number | None
    sure: bool = False


class Ships(_Model):
    """Whatever is left out stays as it is."""

    type: Literal["ships"] = "ships"
    style: Style | None = None
    marker_size: _Number | None = None
    base: _Number | None = None
    height: _Number | None = None
    starboard: _Number | None = None
    forward: _Number | None = None


class Corners(_Model):
    """The play area's corners in the picture, anticlockwise from the south-west."""

    type: Literal["corners"] = "corners"
    pixels: tuple[_Point, _Point, _Point, _Point]


class AreaSize(_Model):
    type: Literal["area"] = "area"
    width: _Number | None = None
    height: _Number | None = None


class LayGrid(_Model):
    type: Literal["grid"] = "grid"
    squares: tuple[_Count, _Count] | None


class Check(_Model):
    type: Literal["check"] = "check"
    ships: tuple[int, int]
    length: Annotated[_Number, Field(ge=0)] | None
    gap: bool


class ByHand(_Model):
    type: Literal["by-hand"] = "by-hand"
    width: _Number
    height: _Number


Command = Plain | PickCamera | Mains | AnchorSize | Tape | Ships | Corners | AreaSize | LayGrid | Check | ByHand
_READER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def read_command(text: bytes | str) -> Command:
    try:
        return _READER.validate_json(text, strict=True)
    except ValidationError as error:
        raise Malformed.from_validation("The command", error) from None
