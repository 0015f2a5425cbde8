"""What a player means by setting a miniature down before the first turn."""

from companion.games import codes
from companion.games.decisions import Choice, Decision, Placement, Proposal
from companion.games.flagstone import actions, deployment
from companion.games.flagstone.sightings import Sighting
from companion.games.flagstone.state import State
from companion.games.geometry import square_name
from companion.games.refusals import Refusal


def propose(state: State, placement: Placement) -> Proposal | None:
    piece, slabs = placement.piece, state.arena.slabs
    if placement.at is None or not slabs.grid.holds(*slabs.square(placement.at)):
        if state.find(piece) is None:
            return None
        leave = Choice("Take it out", actions.Withdraw(squadron=piece).plain(), assumed=True)
        return Proposal(Decision("deployment", None, "Deploy.", (leave,)), None, immediate=True)
    sighting = Sighting.of(state.arena, placement, placement.at)
    recruits, refusals = [], []
    for square in sighting.squares:
        try:
            recruits.append(deployment.enlist(state, piece, square))
        except Refusal as refusal:
            refusals.append(refusal)
    if not recruits:
        raise refusals[0]
    stances = [(each.square, heading) for each in recruits for heading in sighting.headings or [each.heading]]
    doubt = sighting.doubt(stances)
    offered = tuple(
        Choice(
            f"Deploy in {square_name(*square)}, facing {heading.name}",
            actions.Deploy(squadron=piece, square=square_name(*square), heading=heading.name).plain(),
            (codes.ACCEPT, *sighting.telling(stances, square, heading)),
            piece,
            assumed=not doubt,
        )
        for square, heading in stances
    )
    sentence = f"{recruits[0].name} {doubt}" if doubt else "Deploy."
    decision = Decision("deployment", None, sentence, offered, (piece,), code=(codes.CLOSE_CALL, codes.marker(piece)))
    at, degrees = slabs.stance(*stances[0])
    return Proposal(decision, at, immediate=not doubt, heading=degrees)
