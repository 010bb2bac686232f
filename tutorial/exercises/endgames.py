"""Finding a last deal for the exercise. It is a search, so it is plain Python."""

from random import Random

from game.bots import solver
from game.rules.round import Round
from game.rules.ruleset import HAND_SIZE, MOVES_IN_A_ROUND
from game.rules.scoring import POINT_CARDS, card_points
from game.rules.view import View

#: The best move must gain at least this much on some other.
LEAST_GAP = 2
#: Reaching the last deal costs more than another way through it.
WAYS_TRIED = 4
#: Leaves the analysis room to find the lines as well.
SMALL_BUDGET = solver.BUDGET // 4


def endgame_and_chance(rng: Random, cards_left: int) -> tuple[View | None, Random]:
    """In another process it draws from a copy of `rng`, which the caller must go on from."""
    return endgame(rng, cards_left), rng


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
