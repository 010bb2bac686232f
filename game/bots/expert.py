"""Searches to the end of the deal, and plays a two-player last deal exactly."""

from collections.abc import Mapping
from random import Random

from game.bots import solver, traps
from game.rules.board import View
from game.rules.moves import Move

WIDTH = 1000


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    values = move_values(view, WIDTH, even_handed=False)
    rng.shuffle(moves)
    highest = max(values.values())
    best = [move for move in moves if values[move] == highest]
    return traps.trickiest(view, best, rng) if solver.is_solvable(view) else best[0]


def move_values(view: View, width: int, *, even_handed: bool) -> Mapping[Move, float]:
    """The expected final margin after each legal move; see `search.tree.Effort` for the rest."""
    if solver.is_solvable(view):
        return solver.margins(view)
    # Imported here so that NumPy loads only in a process that searches.
    from game.bots.search import network, tree

    model = network.model_for(view.board.rules)
    return tree.move_values(model, view, tree.Effort(width, even_handed))
