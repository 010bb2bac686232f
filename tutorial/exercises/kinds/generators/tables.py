"""Building tables for questions."""

from collections.abc import Callable, Iterable
from random import Random

from game.rules.cards import ALL_CARDS, DECK, OF_RANK, Card, Cards
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.questions.task import Row

TABLE_SIZES = {Difficulty.EASY: (3, 4), Difficulty.MEDIUM: (5, 6), Difficulty.HARD: (7, 8)}
SET_SIZES = {Difficulty.EASY: (1, 2), Difficulty.MEDIUM: (2, 3), Difficulty.HARD: (3, 4)}


def shuffled(rng: Random, cards: Iterable[Card]) -> Row:
    row = list(cards)
    rng.shuffle(row)
    return tuple(row)


def by_rank(cards: Cards) -> list[Cards]:
    return [cards & same for same in OF_RANK.values() if cards & same]


def draw(rng: Random, among: Cards, count: int = 1, besides: Iterable[Card] = ()) -> Row:
    return shuffled(rng, among - Cards.of(besides))[:count]


def set_totalling(rng: Random, total: int, size: int, besides: Iterable[Card] = ()) -> Row:
    """Up to `size` number cards that add up to `total`; empty if the ranks drawn ran out."""
    cuts = sorted(rng.sample(range(1, total), min(size, total) - 1))
    free = ALL_CARDS - Cards.of(besides)
    cards: Row = ()
    for start, end in zip([0, *cuts], [*cuts, total], strict=True):
        drawn = draw(rng, OF_RANK[end - start] & free, besides=cards)
        if not drawn:
            return ()
        cards += drawn
    return cards


def padded(rng: Random, core: Row, size: int, fits: Callable[[Row], bool]) -> Row:
    """`core` with random cards added, as long as the table still `fits`, in random order."""
    table = core
    for card in shuffled(rng, DECK):
        if len(table) >= size:
            break
        if card not in table and fits((*table, card)):
            table += (card,)
    return shuffled(rng, table)
