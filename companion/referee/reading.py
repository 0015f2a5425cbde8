"""What the pieces set down since the last commit amount to: a proposal, earlier unpressed turns, and faults."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from companion.games.decisions import Choice, Decision, Event, Proposal
from companion.games.dice import GivenDice
from companion.games.refusals import OutOfTurn, Refusal
from companion.matches.match import Match, Step
from companion.referee.miniatures import SetDown


@dataclass(frozen=True)
class Assumed:
    """A choice that nobody has pressed for yet, taken as meant because play has gone on."""

    decision: Decision
    choice: Choice
    set_down: SetDown | None
    events: tuple[Event, ...]


@dataclass(frozen=True)
class LineOfPlay:
    """`state` is the logged one with the `assumed` choices made."""

    state: Any
    assumed: tuple[Assumed, ...] = ()

    @property
    def set_downs(self) -> tuple[SetDown, ...]:
        return tuple(each.set_down for each in self.assumed if each.set_down)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step(each.choice, each.set_down) for each in self.assumed)


@dataclass
class Reading:
    line: LineOfPlay
    proposal: Proposal | None = None
    proposed_by: SetDown | None = None
    refused: dict[SetDown, Refusal] = field(default_factory=dict)
    ignored: list[SetDown] = field(default_factory=list)

    @property
    def accepted(self) -> tuple[SetDown, ...]:
        return (*self.line.set_downs, *filter(None, [self.proposed_by]))

    def proposed_for(self, piece: int) -> Proposal | None:
        return self.proposal if self.proposed_by and self.proposed_by.placement.piece == piece else None


def step(choice: Choice, set_down: SetDown | None) -> Step:
    return Step(choice.action, set_down.placement if set_down and not set_down.by_hand else None)


def read_trail(match: Match, trail: Iterable[SetDown]) -> Reading:
    reading = Reading(LineOfPlay(match.state))
    for set_down in trail:
        try:
            _read(match, reading, set_down)
        except Refusal as refusal:
            reading.refused[set_down] = refusal
    # The flag's token is often lifted before the ship that takes it is set down.
    if after := after_proposal(match, reading):
        for set_down in list(reading.refused):
            with suppress(Refusal):
                if match.game.propose(after.state, set_down.placement) is None:
                    del reading.refused[set_down]
                    reading.ignored.append(set_down)
    return reading


def after_proposal(match: Match, reading: Reading) -> LineOfPlay | None:
    """The line of play if the waiting proposal is taken as it stands."""
    if reading.proposal is None:
        return None
    return _assume(match, reading.line, reading.proposal.decision, reading.proposed_by)


def _read(match: Match, reading: Reading, set_down: SetDown) -> None:
    """A placement is the next player's if it can be, and otherwise a change of mind."""
    line, proposal = reading.line, None
    try:
        if after := after_proposal(match, reading):
            line, proposal = _carry_on(match, after, set_down)
    except OutOfTurn:
        after = None
    if after is None:
        line, proposal = _carry_on(match, reading.line, set_down)
    if proposal is None:
        reading.ignored.append(set_down)
        return
    if after is None and reading.proposed_by:
        reading.refused[reading.proposed_by] = OutOfTurn("Another piece has been moved instead.")
    reading.line, reading.proposal, reading.proposed_by = line, proposal, set_down


def _carry_on(match: Match, line: LineOfPlay, set_down: SetDown) -> tuple[LineOfPlay, Proposal | None]:
    """Propose, assuming on the way any choices that stand between the line and this piece's turn."""
    try:
        proposal = match.game.propose(line.state, set_down.placement)
    except OutOfTurn:
        for decision in match.game.decisions(line.state):
            if further := _assume(match, line, decision):
                with suppress(OutOfTurn):
                    further, proposal = _carry_on(match, further, set_down)
                    # Only a defender can give up its own right to answer.
                    if decision.role != "defender" or proposal is None or proposal.decision.seat == decision.seat:
                        return further, proposal
        raise
    if proposal and proposal.decision.seat in match.stand_ins:
        raise OutOfTurn("A stand-in is playing that side.")
    return line, proposal


def _assume(match: Match, line: LineOfPlay, decision: Decision, set_down: SetDown | None = None) -> LineOfPlay | None:
    choice = decision.assumed
    if choice is None or decision.seat in match.stand_ins:
        return None
    state, events = match.game.play(line.state, choice.action, GivenDice())
    return replace(line, state=state, assumed=(*line.assumed, Assumed(decision, choice, set_down, events)))
