"""Whether something can still come about, so that the coach holds out no hope or fear in vain."""

from collections.abc import Callable

from game.bots.kinds import KIND_OF
from game.coach.aftermath import Aftermath
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.ruleset import MOVES_IN_A_ROUND
from game.rules.surs import is_past_limit

#: How many moves one question may try. What is not found within them is left unsaid.
MOVES_TRIED = 2000
#: A sur that is "near" comes within so many moves: two turns each at the largest table.
NEAR = 8


def may_capture(made: Aftermath, card: Card, any_of: Cards = ALL_CARDS) -> bool:
    """Whether this card of the hand can yet take one of these."""
    return _can_come(
        made,
        len(made.hand) * made.board.rules.players,
        is_it=lambda _, move: move.card == card and move.taken & any_of,
        is_too_late=lambda board: card in board.seen,
    )


def may_be_left(made: Aftermath, prey: Cards) -> bool:
    """Whether these cards can still lie on the table at the mover's next turn."""
    return _can_come(
        made,
        made.board.rules.players,
        is_it=lambda board, _: board.mover == made.view.seat,
        is_too_late=lambda board: prey - board.table,
    )


def may_sur(made: Aftermath, *, is_own: bool) -> bool:
    """Whether the mover's side, or else another, can make a sur soon."""
    board, rules = made.board, made.board.rules
    own = rules.side_of(made.view.seat)
    sides = [
        side
        for side, score in enumerate(board.scores_before)
        if (side == own) == is_own and not is_past_limit(score, rules)
    ]
    if not sides or (board.is_last_deal and not rules.last_deal_sur):
        return False
    return _can_come(
        made, NEAR, lambda then, move: rules.side_of(then.mover) in sides and then.sur_for(move)
    )


def _can_come(
    made: Aftermath,
    moves: int,
    is_it: Callable[[Board, Move], object],
    is_too_late: Callable[[Board], object] = lambda _: False,
) -> bool:
    """Whether some lie of the unseen cards, and some way to play them, leads to such a move."""
    end = min(made.board.turn + moves, MOVES_IN_A_ROUND)
    budget = MOVES_TRIED
    met: set[tuple[Cards, Cards]] = set()

    def search(board: Board) -> bool:
        nonlocal budget
        if (
            board.turn >= end
            or budget < 0
            or is_too_late(board)
            or (board.table, board.seen) in met
        ):
            return False
        met.add((board.table, board.seen))
        held = made.hand - board.seen if board.mover == made.view.seat else None
        unlike = {KIND_OF[card]: card for card in made.unseen - board.seen}
        choices = legal_moves(held or unlike.values(), board.table)
        budget -= len(choices)
        if any(is_it(board, move) for move in choices):
            return True
        # Captures go first, since a thin table is the easiest to arrange.
        choices.sort(key=lambda move: -len(move.taken))
        return board.turn + 1 < end and any(search(board.play(move)) for move in choices)

    return search(made.board)
