"""A cheap sign of a puzzle on reading the opponent, which is the rarest theme by far."""

from collections.abc import Set

from game.bots.sight import unseen_cards
from game.coach.instinct import by_appeal
from game.rules.board import Board
from game.rules.cards import CLUBS, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.scoring import POINT_CARDS
from game.rules.view import View


def may_turn_on_reading(view: View, accepted: Set[Move]) -> bool:
    """Whether only the best move leaves something for a card that they passed up playing."""
    board, moves = view.board, by_appeal(view)
    best = next(move for move in moves if move in accepted)
    rival = next(move for move in moves if move not in accepted)
    doubted = _passed_up(board, unseen_cards(view))
    return bool(_threats(board.play(best), doubted) - _threats(board.play(rival), doubted))


def _passed_up(board: Board, unseen: Cards) -> Cards:
    """The cards that would have made a sur in this deal, or captured when they laid one down."""
    theirs = board.history[board.turn - board.turn % board.rules.moves_in_a_deal :][::-1][::2]
    return Cards.of(
        {
            move.card
            for turn in theirs
            for move in legal_moves(unseen, turn.table)
            if move.taken and (move.taken == turn.table or not turn.move.taken)
        }
    )


def _threats(board: Board, cards: Cards) -> set[tuple[Card, Cards]]:
    """Each card with the whole table, if it makes a sur, or else the prizes that it takes."""
    return {
        (move.card, prey)
        for move in legal_moves(cards, board.table)
        if (prey := move.taken if board.sur_for(move) else move.taken & (CLUBS | POINT_CARDS))
    }
