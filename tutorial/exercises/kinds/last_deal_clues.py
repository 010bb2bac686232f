"""The second hint of a last deal: advice that cannot be followed into a losing move."""

from django.utils.translation import gettext as _

from game.bots import solver
from game.rules.cards import CLUBS, JACK
from game.rules.moves import Move
from game.rules.scoring import card_points
from game.rules.view import View
from game.serving.searching import margins_of
from game.wording.moves import name_move
from game.wording.sentences import say


def clue(view: View) -> str:
    outcomes = margins_of(view)
    best = {move for move in outcomes if outcomes[move] == max(outcomes.values())}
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
