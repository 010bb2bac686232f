"""Plays to win: searches to the end of the deal, and solves a two-player last deal."""

from collections.abc import Mapping
from random import Random

from game.bots import endings, solver, traps
from game.rules.board import View
from game.rules.moves import Move

WIDTH = 1000


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    merits = _merits(view)
    rng.shuffle(moves)
    highest = max(merits.values())
    best = [move for move in moves if merits[move] == highest]
    return traps.trickiest(view, best, rng) if solver.is_solvable(view) else best[0]


def _merits(view: View) -> Mapping[Move, float]:
    if not solver.is_solvable(view):
        # Imported here so that NumPy loads only in a process that searches.
        from game.bots.search import lines, network, tree

        model = network.model_for(view.board.rules)
        forecasts = lines.forecasts(model, view, tree.Effort(WIDTH, is_playing=True))
    elif view.board.rules.target:
        forecasts = endings.forecasts(view)
    else:
        return solver.merits(view)
    return {move: forecast.aim for move, forecast in forecasts.items()}
