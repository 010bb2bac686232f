"""Choosing among last-deal moves that best play makes equal: give the opponent room to go wrong."""

from contextlib import suppress
from random import Random
from statistics import fmean

from game.bots import casual, solver
from game.bots.kinds import likeness
from game.rules.moves import Move
from game.rules.view import View

# Each move tried costs another solution of the deal.
MOST_TRIED = 4
# The chance of the reply that grabs the most; otherwise any reply is as likely.
GRABS = 0.7


def trickiest(view: View, deal: solver.LastDeal, equals: list[Move], rng: Random) -> Move:
    def careless_margin(move: Move) -> float:
        opponent = solver.view_after(view, move)
        margins = deal.margins(opponent)
        return GRABS * margins[casual.choose(opponent, rng)] + (1 - GRABS) * fmean(margins.values())

    distinct = list({likeness(move): move for move in equals}.values())[:MOST_TRIED]
    if len(distinct) > 1 and view.board.hand_size(1 - view.seat):
        with suppress(solver.OverBudget):
            return min(distinct, key=careless_margin)
    return distinct[0]
