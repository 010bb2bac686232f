"""Whether a position has one idea that is clearly best, and whether it is the obvious one."""

from collections.abc import Mapping, Set
from random import Random

from game.arena import greedy
from game.bots import casual
from game.bots.analysis import Analysis
from game.rules.moves import Move
from game.rules.view import View

#: Both greedy players break ties by chance.
TIE_BREAKS = 4


def values_in(analysis: Analysis) -> dict[Move, float]:
    return {option.move: option.value for option in analysis.options}


def lead_of(accepted: Set[Move], values: Mapping[Move, float]) -> float:
    """How far these moves lead the rest; nothing if they are two ideas, or there is no rest."""
    ideas = {(move.card.rank, *(card.rank for card in move.taken)) for move in accepted}
    rest = [value for move, value in values.items() if move not in accepted]
    if len(ideas) > 1 or not rest:
        return 0
    return max(values[move] for move in accepted) - max(rest)


def is_greed_wrong(view: View, accepted: Set[Move]) -> bool:
    """For one who takes the most points, and for one who counts a club as a point too."""
    rng = Random(0)
    players = (casual.choose, greedy.choose) * TIE_BREAKS
    return not any(choose(view, rng) in accepted for choose in players)
