"""Choosing among last-deal moves that best play makes equal: give the opponent room to go wrong."""

from random import Random
from statistics import fmean

from game.bots import casual, solver
from game.bots.kinds import likeness
from game.rules.board import View
from game.rules.moves import Move

# Each move tried costs another solution of the deal.
MOST_TRIED = 4
# The chance of the reply that grabs the most; otherwise any reply is as likely.
GRABS = 0.7


def trickiest(view: View, equals: list[Move], rng: Random) -> Move:
    distinct = list({likeness(move): move for move in equals}.values())[:MOST_TRIED]
    if len(distinct) == 1 or not view.board.hand_size(1 - view.seat):
        return distinct[0]
    return min(distinct, key=lambda move: _careless_margin(solver.view_after(view, move), rng))


def _careless_margin(opponent: View, rng: Random) -> float:
    margins = solver.margins(opponent)
    return GRABS * margins[casual.choose(opponent, rng)] + (1 - GRABS) * fmean(margins.values())
