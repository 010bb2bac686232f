"""Last deals for the exercise: finding one, its best moves, and advice that never misleads."""

from random import Random

from django.utils.translation import gettext as _

from game.bots import solver
from game.rules.cards import CLUBS, JACK
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import HAND_SIZE, MOVES_IN_A_ROUND
from game.rules.scoring import POINT_CARDS, card_points
from game.rules.view import View
from game.serving.searching import analysis_of
from game.wording.moves import name_move
from game.wording.sentences import say

#: The best move must gain at least this much on some other.
LEAST_GAP = 2
#: Reaching the last deal costs more than another way through it.
WAYS_TRIED = 4
#: Leaves the analysis room to find the lines as well.
SMALL_BUDGET = solver.BUDGET // 4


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


def endgame(rng: Random, cards_left: int) -> View | None:
    """The mover's view in a random round, or None if its last deal holds no puzzle."""
    dealt = _played_down_to(HAND_SIZE, Round.shuffled(rng), rng)
    first, second = dealt.board.piles
    if card_points(POINT_CARDS - first - second) < LEAST_GAP:
        return None
    for _way in range(WAYS_TRIED):
        state = _played_down_to(cards_left, dealt, rng)
        if rng.randrange(2):
            state = _played_once(state, rng)
        if _is_a_puzzle(view := state.view(state.board.mover)):
            return view
    return None


def _played_down_to(cards_left: int, state: Round, rng: Random) -> Round:
    while state.board.turn < MOVES_IN_A_ROUND - 2 * cards_left:
        state = _played_once(state, rng)
    return state


def _played_once(state: Round, rng: Random) -> Round:
    moves = state.legal_moves()
    return state.play(rng.choice([move for move in moves if move.taken] or moves))


def _is_a_puzzle(view: View) -> bool:
    try:
        outcomes = list(solver.LastDeal(view, SMALL_BUDGET).margins(view).values())
    except solver.OverBudget:
        return False
    best = max(outcomes)
    # At 0 the tie-break would decide, and a move with the best margin could lose the round.
    return (
        best != 0
        and 2 * outcomes.count(best) <= len(outcomes)
        and best - min(outcomes) >= LEAST_GAP
    )
