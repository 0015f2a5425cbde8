"""A player who sets any piece down anywhere, and takes any choice."""

from companion.games.decisions import Placement
from companion.games.refusals import Refusal


def random_placement(game, state, decision, chance):
    pieces = [piece for piece in game.board(state).pieces if piece.id in decision.movable]
    if not pieces:
        return None
    piece = pieces[chance.randint(0, len(pieces) - 1)]
    return Placement(piece.id, piece.at.ahead(360 * chance.random(), 7 * chance.random()), tolerance=0.125)


def legal_proposal(game, state, placement):
    """The proposal there, or at the place that its refusal suggests."""
    try:
        return game.propose(state, placement)
    except Refusal as refusal:
        return refusal.instead and game.propose(state, Placement(placement.piece, refusal.instead))


def random_player(game):
    def choose(state, decision, chance):
        choices = list(decision.choices)
        placement = random_placement(game, state, decision, chance)
        if placement and decision.seat is not None and (proposal := legal_proposal(game, state, placement)):
            choices += proposal.decision.choices
        return choices[chance.randint(0, len(choices) - 1)].action

    return choose
