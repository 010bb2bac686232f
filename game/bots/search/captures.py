"""What a rank takes from many tables at once.

The patterns of ranks come from `game.rules`. Where a pattern leaves a choice of suits, only the
most valuable cards are taken: the ten of diamonds, then clubs.
"""

from math import prod

import numpy as np

from game.bots.search.arrays import SUITS, Ints, RankSum, ints
from game.rules.cards import ACE, DECK, JACK, KING, NUMBERS, OF_RANK, QUEEN, RANKS, Cards
from game.rules.moves import ELEVEN, JACK_PREY, sets_totalling
from game.rules.scoring import TEN_OF_DIAMONDS

RankPattern = tuple[int, ...]  # How many cards of each rank, at most, a capture takes.

NO_RANK = 0
RANK_MASKS = ints(OF_RANK[rank].mask for rank in RANKS)
_TENS = OF_RANK[TEN_OF_DIAMONDS.rank].mask
_SUIT_AND_LATER = [Cards.of(c for c in DECK if c.suit >= suit).mask for suit in range(SUITS)]


def _pattern(cards: Cards) -> RankPattern:
    return tuple(len(cards & OF_RANK[rank]) for rank in RANKS)


def _patterns_of(rank: int) -> list[RankPattern]:
    if rank < JACK:
        return sorted({_pattern(cards) for cards in sets_totalling(ELEVEN - rank, NUMBERS)})
    return [_pattern(JACK_PREY) if rank == JACK else tuple(int(r == rank) for r in RANKS)]


# A table's shape counts its number cards by rank, up to the most that one sum can use.
_MOST = [min(SUITS, (ELEVEN - ACE) // rank) if rank < JACK else 0 for rank in RANKS]
_PLACES = [prod(most + 1 for most in _MOST[:rank]) for rank in range(len(RANKS) + 1)]
_SHAPES = _PLACES[-1]
_shape = RankSum(lambda rank, held: min(held, _MOST[rank - 1]) * _PLACES[rank - 1])


class _PatternTable:
    """For each rank and shape of table, the patterns that fit. The empty one lays a card down."""

    def __init__(self) -> None:
        shapes = np.arange(_SHAPES)
        held = [(shapes // _PLACES[n] % (most + 1)).astype(np.int8) for n, most in enumerate(_MOST)]
        patterns: list[RankPattern] = []
        choices = []
        self.reach = np.zeros((_SHAPES, len(RANKS)), np.int64)
        self.sizes = np.zeros((len(RANKS), _SHAPES), np.uint8)
        for rank in RANKS:
            own = _patterns_of(rank)
            fits = np.ones((_SHAPES, len(own) + 1), bool)
            for column, pattern in enumerate(own):
                if rank < JACK:
                    fits[:, column] = np.all(
                        [h >= n for h, n in zip(held, pattern, strict=True)], 0
                    )
                self.reach[fits[:, column], rank - 1] |= RANK_MASKS[np.array(pattern) > 0].sum()
            fits[:, -1] = ~fits[:, :-1].any(axis=1)
            numbers = np.arange(len(patterns), len(patterns) + len(own) + 1, dtype=np.uint8)
            choices.append(np.broadcast_to(numbers, fits.shape)[fits])
            self.sizes[rank - 1] = fits.sum(axis=1)
            patterns += [*own, _pattern(Cards())]
        self.choices = np.concatenate(choices)
        self.ends = np.cumsum(self.sizes, dtype=np.int32)
        counts = np.array(patterns)
        self.card_counts = counts.sum(axis=1)
        # Layer n holds the ranks of which a pattern takes more than n cards.
        self.layers = np.array([(counts > n) @ RANK_MASKS for n in range(SUITS)])


_PATTERN_TABLE = _PatternTable()


def ranks_of(cards: Ints) -> Ints:
    return np.bitwise_count(cards - 1).astype(np.int64) // SUITS + 1


def captures(cards: Ints, tables: Ints) -> tuple[Ints, Ints]:
    """Each way to play `cards[i]` on `tables[i]`: that i, and the cards taken."""
    keys = (ranks_of(cards) - 1) * _SHAPES + _shape(tables)
    sizes = _PATTERN_TABLE.sizes.take(keys).astype(np.int64)
    rows = np.repeat(np.arange(len(keys)), sizes)
    offsets = _PATTERN_TABLE.ends.take(keys) - np.cumsum(sizes)
    patterns = _PATTERN_TABLE.choices.take(offsets.take(rows) + np.arange(len(rows)))
    taken = tables.take(rows) & _PATTERN_TABLE.layers[0].take(patterns)
    surplus = np.flatnonzero(np.bitwise_count(taken) > _PATTERN_TABLE.card_counts.take(patterns))
    if len(surplus):
        taken[surplus] = _best_suits(taken[surplus], patterns[surplus].astype(np.int64))
    return rows, taken


def _best_suits(candidates: Ints, patterns: Ints) -> Ints:
    left = np.where(candidates & TEN_OF_DIAMONDS.bit, TEN_OF_DIAMONDS.bit, candidates & _TENS)
    left |= candidates & ~_TENS
    taken = np.zeros_like(left)
    for layer in _PATTERN_TABLE.layers:
        later = np.zeros_like(left)
        for suit in range(1, SUITS):
            later |= left << suit & _SUIT_AND_LATER[suit]
        taken |= left & ~later & layer.take(patterns)
        left &= later
    return taken


def within_reach(tables: Ints) -> Ints:
    """By rank and table: the cards that some capture by that rank could take."""
    return np.bitwise_and(_PATTERN_TABLE.reach.take(_shape(tables), axis=0).T, tables, order="C")


# Face cards weigh so much that only a lone one has its own weight as the table's total.
_FACE_WEIGHTS = {JACK: 256, QUEEN: 256 * 5, KING: 256 * 25}
_weight = RankSum(lambda rank, held: held * _FACE_WEIGHTS.get(rank, rank))
_CLEARS = np.full(_FACE_WEIGHTS[KING] + 2, NO_RANK)
_CLEARS[[_FACE_WEIGHTS.get(rank, ELEVEN - rank) for rank in RANKS]] = RANKS


def sur_rank(tables: Ints) -> Ints:
    """The one rank that could make a sur on each table, or NO_RANK."""
    return _CLEARS.take(_weight(tables), mode="clip")
