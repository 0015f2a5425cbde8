"""The working notes of one action: the state so far, and what has happened."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from companion.games import codes
from companion.games.decisions import Event, Result
from companion.games.dice import Dice


class _Record(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]


_State = TypeVar("_State", bound=_Record)


@dataclass
class Notes(Generic[_State]):
    """A game's `Ruling` adds its own ways of rolling and of changing its state, which is a frozen dataclass."""

    state: _State
    dice: Dice
    events: list[Event] = field(default_factory=list)

    @property
    def outcome(self) -> tuple[_State, tuple[Event, ...]]:
        return self.state, tuple(self.events)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def change(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def finish(self, winner: int | None, kind: str, sentence: str, rule: str = "") -> None:
        self.change(result=Result(winner, sentence))
        self.tell(Event(kind, sentence, winner, code=(codes.FINISHED,), rule=rule))
