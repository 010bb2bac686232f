"""A fixed baseline: the capture worth most, or else the card worth least."""

from random import Random

from game.rules.cards import CLUBS
from game.rules.moves import Move
from game.rules.scoring import card_points
from game.rules.view import View


def choose(view: View, rng: Random) -> Move:
    def merit(move: Move) -> int:
        """In tenths of a point: a club is worth a point, and any card a tenth."""
        points = card_points(move.cards) + len(move.cards & CLUBS) + view.board.sur_for(move)
        worth = 10 * points + len(move.cards)
        return worth if move.taken else -worth

    moves = view.legal_moves()
    rng.shuffle(moves)
    return max(moves, key=merit)
