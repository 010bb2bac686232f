"""Plays as a newcomer does: overlooks long sums, spends jacks early, and goes for many cards."""

from random import Random

from game.rules.cards import JACK
from game.rules.moves import Move
from game.rules.view import View

# The chance of seeing a capture, by how many table cards go into the sum.
NOTICES = {1: 0.85, 2: 0.45}
NOTICES_LONGER = 0.15


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    rng.shuffle(moves)
    if noticed := [move for move in moves if move.taken and _notices(move, rng)]:
        return max(noticed, key=lambda move: (move.card.rank == JACK, len(move.taken)))
    # It means to lay a card down; one that turns out to capture must do so all the same.
    return max(moves, key=lambda move: (move.card.rank != JACK, not move.taken, move.card.rank))


def _notices(move: Move, rng: Random) -> bool:
    return not move.card.is_number or rng.random() < NOTICES.get(len(move.taken), NOTICES_LONGER)
