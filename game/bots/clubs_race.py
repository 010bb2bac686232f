"""The odds in the race for clubs, if each club still in play goes to any side alike."""

from functools import cache

from game.rules.cards import CLUBS
from game.rules.scoring import MOST_CLUBS, clubs_winner


@cache
def clubs_margin(counts: tuple[int, ...]) -> float:
    """What the first side can expect from the clubs bonus, less the other sides' average."""
    if sum(counts) >= len(CLUBS):
        winner = clubs_winner(counts)
        if winner is None:
            return 0.0
        return MOST_CLUBS if winner == 0 else -MOST_CLUBS / (len(counts) - 1)
    total = 0.0
    for side in range(len(counts)):
        total += clubs_margin(_one_more(counts, side))
    return total / len(counts)


def club_stake(counts: tuple[int, ...]) -> float:
    """What taking one more club adds to the first side's margin."""
    if sum(counts) >= len(CLUBS):
        return 0.0
    return clubs_margin(_one_more(counts, 0)) - clubs_margin(counts)


@cache
def possible_winners(counts: tuple[int, ...]) -> frozenset[int | None]:
    """The sides that can still end with the clubs bonus."""
    if sum(counts) >= len(CLUBS):
        return frozenset([clubs_winner(counts)])
    endings = (possible_winners(_one_more(counts, side)) for side in range(len(counts)))
    return frozenset().union(*endings)


def _one_more(counts: tuple[int, ...], side: int) -> tuple[int, ...]:
    return (*counts[:side], counts[side] + 1, *counts[side + 1 :])
