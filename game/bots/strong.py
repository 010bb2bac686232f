"""Counts cards and looks one move ahead: what it takes now, less what it leaves for the next."""

from math import comb
from random import Random

from game.bots.clubs_race import club_stake
from game.bots.kinds import likeness
from game.bots.sight import club_counts, unseen_cards
from game.rules.board import Board
from game.rules.cards import CLUBS, JACK, Cards
from game.rules.moves import Move, legal_moves
from game.rules.scoring import card_points
from game.rules.view import View

# What a jack is worth in the hand, for each further card that it can wait.
JACK_PATIENCE = 0.4


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    rng.shuffle(moves)
    distinct = {likeness(move): move for move in moves}
    return max(distinct.values(), key=lambda move: _worth(view, move))


def _worth(view: View, move: Move) -> float:
    worth = _gain(view.board, move) - _expected_reply(view.board.play(move), unseen_cards(view))
    if move.card.rank == JACK:
        worth -= JACK_PATIENCE * (len(view.hand) - 1)
    return worth


def _gain(board: Board, move: Move) -> float:
    if not move.taken:
        return 0
    stake = club_stake(club_counts(board, board.mover))
    return card_points(move.cards) + board.sur_for(move) + stake * len(move.cards & CLUBS)


def _expected_reply(board: Board, unseen: Cards) -> float:
    """What the next player's richest capture gains on average, if any hand is as likely."""
    if board.is_over:
        return 0
    by_card = dict.fromkeys(unseen, 0.0)
    for reply in legal_moves(unseen, board.table):
        if reply.taken:
            by_card[reply.card] = max(by_card[reply.card], _gain(board, reply))
    size = board.hand_size(board.mover)
    total = 0.0
    for poorer, gain in enumerate(sorted(by_card.values())):
        total += gain * comb(poorer, size - 1)
    return total / comb(len(unseen), size)
