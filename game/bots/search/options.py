"""The moves that a player whose hand is hidden may make: one for each kind of card."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.bots.search.arrays import Ints, best_of_each, count
from game.bots.search.captures import captures
from game.bots.search.features import KIND_MASKS
from game.bots.search.positions import PositionBatch, points_of, sur_points
from game.rules.cards import CLUBS


class Options(NamedTuple):
    before: PositionBatch
    rows: Ints  # The position that each is made in.
    kinds: Ints
    cards: Ints
    taken: Ints
    after: PositionBatch

    @staticmethod
    def of(positions: PositionBatch, cards_on_offer: Ints) -> Options:
        by_kind = cards_on_offer[:, None] & KIND_MASKS
        rows, kinds = np.nonzero(by_kind)
        cards = (by_kind & -by_kind)[rows, kinds]
        taken = _richest_captures(positions.pick(rows), cards)
        return Options(positions, rows, kinds, cards, taken, positions.after(rows, cards, taken))


def _richest_captures(positions: PositionBatch, cards: Ints) -> Ints:
    rows, taken = captures(cards, positions.table)
    if len(rows) == len(cards):
        return taken
    stake = positions.clubs_race(positions.stage.mover)[1]
    worth = points_of(taken) + count(taken & CLUBS.mask) * stake[rows]
    worth += sur_points(positions.stage, cards[rows], taken, positions.table[rows])
    return taken[best_of_each(rows, worth)]
