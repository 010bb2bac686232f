"""The other hand in a two-player deal, as a chance for every hand that it could be.

Odds by kind cannot say "one 7, for the 4 laid down, but no reason to think two". A range can, by
Bayes' rule: each hand is weighed by how likely it was to make the move seen.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from game.bots.kinds import KINDS
from game.bots.search.arrays import SUITS, Floats, Ints, group_starts, ints, snap
from game.bots.search.features import by_kind
from game.bots.search.hands import copies_held, with_one_more
from game.bots.search.motives import hand_traits, trait_weights, wants
from game.bots.search.network import Model
from game.bots.search.options import Options
from game.bots.search.reading import as_odds

# The share of moves put down to pure whim, so that no move rules a hand out.
WHIM = 0.006

# About this many hands are weighed at once, which bounds the memory used.
_AT_ONCE = 1 << 16
_CHANCE_STEPS = 1 << 21
_WAYS = np.array([[comb(n, k) for k in range(SUITS + 1)] for n in range(SUITS + 1)], np.float32)


class Ranges(NamedTuple):
    kinds: Ints  # Those that were unseen when the reading began. Hands are made of these.
    size: int
    chances: Floats  # By range and hand.
    rows: Ints  # The range of each position, since many share one.

    @staticmethod
    def dealt(unseen: Ints, size: int) -> Ranges:
        """For one position, in which nothing is known of the hand."""
        copies = by_kind(unseen)[:, 0].astype(np.int64)
        kinds = np.flatnonzero(copies)
        held = copies_held(len(kinds), size)
        ways = np.ones((1, held.shape[1]), np.float32)
        for of_kind, in_hand in zip(_WAYS[copies[kinds]], held, strict=True):
            ways *= of_kind.take(in_hand)
        ways /= comb(copies.sum(), size)
        return Ranges(kinds, size, ways, ints([0]))

    def pick(self, rows: Ints) -> Ranges:
        return self._replace(rows=self.rows[rows])

    def after(
        self, model: Model, options: Options, odds: Floats, keenness: float
    ) -> tuple[Floats, Ranges]:
        """For each option, a weight in proportion to its chance, and the range that it leaves."""
        kept = self._joint_chances(model, options, odds, keenness)
        # Against each row's largest, so that an unlikely card keeps its precision.
        scales = kept.max(axis=1, keepdims=True) + np.float32(1e-30)
        kept /= scales
        totals = snap(kept, _CHANCE_STEPS).sum(axis=1, keepdims=True, dtype=np.float64)
        sums = np.maximum(totals, 1).astype(np.float32)
        kept /= sums
        return (sums * scales)[:, 0], Ranges(self.kinds, self.size - 1, kept, np.arange(len(kept)))

    def odds(self, unseen: Ints) -> Floats:
        """By kind and position, as near as odds come to these ranges."""
        copies = copies_held(len(self.kinds), self.size).astype(np.float32)
        expected = np.zeros((len(KINDS), len(self.rows)), np.float32)
        expected[self.kinds] = copies @ snap(self.chances[self.rows], _CHANCE_STEPS).T
        expected /= np.maximum(by_kind(unseen), 1)
        expected += 1 / _CHANCE_STEPS
        return as_odds(expected)

    def _joint_chances(
        self, model: Model, options: Options, odds: Floats, keenness: float
    ) -> Floats:
        """By option and hand kept: the chance that the mover held both, and chose so."""
        played = np.searchsorted(self.kinds, options.kinds)
        if self.size == 1:
            last_cards: Floats = self.chances[self.rows[options.rows], played, None]
            return last_cards
        whole_hands, hands = with_one_more(len(self.kinds), self.size - 1), self.chances.shape[1]
        kept = np.zeros((len(KINDS), whole_hands.shape[1]), np.float32)
        kept[self.kinds] = copies_held(len(self.kinds), self.size - 1)
        weights, traits = trait_weights(model, options, odds, keenness), hand_traits(kept)
        joint = np.empty((len(played), kept.shape[1]), np.float32)
        for part in _whole_positions(options.rows, _AT_ONCE // kept.shape[1]):
            rows, held = options.rows[part, None], whole_hands[played[part]]
            choices = held + (rows - rows[0]) * hands
            wanted = wants(weights[:, part], traits)
            wanted /= np.bincount(choices.ravel(), wanted.ravel()).astype(np.float32).take(choices)
            wanted += WHIM / self.size
            joint[part] = self.chances.take(held + self.rows[rows] * hands) * wanted
        return joint


def _whole_positions(rows: Ints, length: int) -> Iterator[slice]:
    """The options in runs of about that length, none of which splits a position's."""
    starts = group_starts(rows)
    cuts = starts[group_starts(starts // length)]
    return (slice(*ends) for ends in pairwise([*cuts.tolist(), len(rows)]))
