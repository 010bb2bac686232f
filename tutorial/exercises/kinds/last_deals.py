"""A last deal in the exercise: its best moves, and advice that never misleads."""

from django.utils.translation import gettext as _

from game.bots import solver
from game.rules.cards import CLUBS, JACK
from game.rules.moves import Move
from game.rules.scoring import card_points
from game.rules.view import View
from game.serving.searching import analysis_of
from game.wording.moves import name_move
from game.wording.sentences import say


def margins(view: View) -> dict[Move, int]:
    analysis = analysis_of(view)
    return {move: round(analysis.option(move).value) for move in view.legal_moves()}


def best_moves(view: View) -> list[Move]:
    """By the final margin alone, which is what the exercise asks for."""
    outcomes = {} if view.board.is_over else margins(view)
    return [move for move, margin in outcomes.items() if margin == max(outcomes.values())]


def clue(view: View) -> str:
    outcomes, best = margins(view), set(best_moves(view))
    if len(best) == len(outcomes):
        return _("From here every move ends the same.")
    for advice, following in _advice(view).items():
        if following and best.issuperset(following):
            return advice
    worst = min(outcomes, key=outcomes.__getitem__)
    return say(_("One move to rule out: {move}."), move=name_move(worst))


def _advice(view: View) -> dict[str, list[Move]]:
    """Each piece of advice, weightiest first, with the moves that follow it."""
    moves = view.legal_moves()
    captures = [move for move in moves if move.taken]
    return {
        _("One of your cards can empty the table."): [
            move for move in captures if move.taken == view.board.table
        ],
        _("There are points to take now. Look for the scoring cards."): [
            move for move in captures if card_points(move.cards)
        ],
        _("Think of what you leave on the table: give no chance of a sur."): [
            move for move in moves if not _concedes_a_sur(view, move)
        ],
        _("Look for a move that wins you a club."): [
            move for move in captures if move.cards & CLUBS
        ],
        _("Your jack can wait."): [move for move in moves if move.card.rank != JACK],
        _("Take nothing yet: lay a card down."): [move for move in moves if not move.taken],
    }


def _concedes_a_sur(view: View, move: Move) -> bool:
    theirs = solver.view_after(view, move)
    return any(map(theirs.board.sur_for, theirs.legal_moves()))
