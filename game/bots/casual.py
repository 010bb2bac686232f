"""Takes the most points on offer now, and never thinks a move ahead."""

from random import Random

from game.rules.cards import CLUBS, Cards
from game.rules.moves import Move
from game.rules.scoring import card_points
from game.rules.view import View


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    rng.shuffle(moves)
    if taking := [move for move in moves if move.taken]:
        return max(taking, key=lambda move: _worth(move.cards, view.board.sur_for(move)))
    return min(moves, key=lambda move: _worth(move.cards))


def _worth(cards: Cards, sur: int = 0) -> tuple[int, int, int]:
    return card_points(cards) + sur, len(cards & CLUBS), len(cards)
