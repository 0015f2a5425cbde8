"""The live match as the page gets it. docs/http.md describes the result."""

from collections.abc import Mapping
from typing import Any

from calibration.table import Table
from companion.games import GAMES
from companion.games.secrecy import visible
from companion.matches import replay
from companion.matches.match import Match
from companion.matches.plain import plain
from companion.referee.agenda import Agenda, Notice, Offer, Prompt
from companion.tracking.sighting import Pose

_RECENT = 12


def catalogue() -> list[dict[str, Any]]:
    """What the form for a new match is built from."""
    return [
        {
            "name": game.name,
            "title": game.title,
            "sides": list(game.sides),
            "fewest_seats": game.fewest_seats,
            "options": plain(game.options),
        }
        for game in GAMES.values()
    ]


def seen(table: Table, poses: Mapping[int, Pose]) -> list[dict[str, Any]]:
    return [
        {
            "id": number,
            "at": plain((pose.x, pose.y)),
            "heading": plain(pose.heading),
            "base": table.pieces[number].base,
            "state": pose.state,
            "square": pose.square,
        }
        for number, pose in sorted(poses.items())
    ]


def match_view(match: Match, agenda: Agenda) -> dict[str, Any]:
    scene = replay.scene(match.header, match.entries[-1], match.state)
    for piece in scene["pieces"]:
        piece["corrections"] = [_offer(offer) for offer in agenda.corrections[piece["id"]]]
    reading, undoable = agenda.reading, [] if agenda.reading.proposal else match.undoable()
    proposal = None
    if reading.proposal and reading.proposed_by and reading.proposed_by.piece in agenda.pieces:
        set_down = reading.proposed_by
        proposal = {"piece": set_down.piece, "at": plain(reading.proposal.at), "by_hand": set_down.by_hand}
    return {
        **scene,
        "id": match.id,
        "entry": match.entries[-1].number,
        "prompts": [_prompt(prompt) for prompt in agenda.prompts],
        "proposal": proposal,
        "unpressed": plain(visible(event for each in reading.line.assumed for event in each.events)),
        "notices": [_notice(notice) for notice in agenda.notices],
        "concessions": [_offer(offer) for offer in agenda.concessions],
        "undo": [event.text for entry in undoable for event in visible(entry.events[:1])] if undoable else None,
        "recent": replay.story(match.entries[-_RECENT:]),
    }


def _prompt(prompt: Prompt) -> dict[str, Any]:
    decision = prompt.decision
    return {
        "seat": decision.seat,
        "role": decision.role,
        "stand_in": prompt.stand_in,
        "sentence": decision.sentence,
        "movable": list(decision.movable),
        "shapes": plain(visible(decision.shapes)),
        "choices": [_offer(offer) for offer in prompt.offers],
    }


def _offer(offer: Offer) -> dict[str, Any]:
    choice = offer.choice
    described = {"label": choice.label, "piece": choice.piece, "target": choice.target, "doubt": choice.doubt}
    return {"id": offer.id, **described, "code": list(choice.code), "odds": plain(choice.odds)}


def _notice(notice: Notice) -> dict[str, Any]:
    return {
        "kind": notice.kind,
        "piece": notice.piece,
        "sentence": notice.sentence,
        "rule": notice.rule,
        "at": plain(notice.at),
        "to": plain(notice.to),
        "by_hand": notice.by_hand,
        "measurement": plain(notice.measurement),
        "accept": notice.accept and _offer(notice.accept),
    }
