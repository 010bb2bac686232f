"""Plays to win: searches to the end of the deal, and solves a two-player last deal."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

from game.bots import endings, solver, traps
from game.bots.forecast import Forecast
from game.rules.moves import Move
from game.rules.view import View

WIDTH = 1000


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    if solver.sees_every_card(view):
        with suppress(solver.OverBudget):
            deal = solver.LastDeal(view)
            is_match = view.board.rules.target
            merits = _aims(endings.forecasts(view, deal)) if is_match else deal.merits(view)
            return traps.trickiest(view, deal, _best(moves, merits, rng), rng)
    # Imported here so that NumPy loads only in a process that searches.
    from game.bots.search import lines, network, tree

    model = network.model_for(view.board.rules)
    forecasts = lines.forecasts(model, view, tree.Effort(WIDTH, is_playing=True))
    return _best(moves, _aims(forecasts), rng)[0]


def _aims(forecasts: Mapping[Move, Forecast]) -> dict[Move, float]:
    return {move: forecast.aim for move, forecast in forecasts.items()}


def _best(moves: list[Move], merits: Mapping[Move, float], rng: Random) -> list[Move]:
    """In a random order."""
    rng.shuffle(moves)
    highest = max(merits.values())
    return [move for move in moves if merits[move] == highest]
