"""Expectimax over what one seat knows, to the end of the deal.

A node is the seat's knowledge, not a guess at the hidden cards, so none of its later moves can
peek. Other players' moves are chances. At each ply only the likeliest positions are searched on,
and the rest keep the value network's estimate.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.bots.kinds import likeness
from game.bots.search.arrays import Floats, Ints, best_of_each, count, group_starts, ints
from game.bots.search.captures import captures
from game.bots.search.features import KIND_MASKS
from game.bots.search.network import Model
from game.bots.search.positions import Positions, points_of, sur_points
from game.bots.search.reading import Choice, read_hands
from game.bots.search.valuing import estimate
from game.rules.board import View
from game.rules.cards import CLUBS, NO_CARDS
from game.rules.moves import Move

# A move that looks this many points worse than the best gets half the attention.
DOUBT = 0.5
# A position is not searched on if its share of a ply's width is less than this.
LEAST_SHARE = 0.2


class Effort(NamedTuple):
    width: int  # Positions looked at on each ply.
    even_handed: bool  # Whether first moves that look bad are searched as deeply as the rest.


class Nodes(NamedTuple):
    positions: Positions
    odds: Floats
    reach: Floats  # How much each position matters to the choice.

    def pick(self, rows: Ints) -> "Nodes":
        return Nodes(self.positions.pick(rows), self.odds.take(rows, axis=-1), self.reach[rows])


def move_values(model: Model, view: View, effort: Effort) -> dict[Move, float]:
    """The expected final margin after each of the mover's legal moves."""
    board = view.board
    kinds = {move: likeness(move) for move in view.legal_moves()}
    distinct = {kind: move for move, kind in kinds.items()}
    hands = [view.hand if seat == view.seat else NO_CARDS for seat in range(board.rules.players)]
    after = Positions.of(board, hands).after_moves(list(distinct.values()))
    odds = np.repeat(read_hands(model, view), after.size, axis=-1)
    values = estimate(model, after, odds, view.seat)
    reach = np.ones_like(values) if effort.even_handed else _attention(values.max() - values)
    search = _Search(model, view.seat, effort.width)
    values = search.values(search.ply(Nodes(after, odds, reach), values, np.copy))
    by_kind = dict(zip(distinct, values.tolist(), strict=True))
    return {move: by_kind[kind] for move, kind in kinds.items()}


class _Ply(NamedTuple):
    """What is kept of a ply while deeper ones are searched; the rest is freed to save memory."""

    values: Floats
    combine: Callable[[Floats], Floats]  # From these values to those of the ply above.
    rows: Ints  # The positions that are searched on.
    nodes: Nodes


class _Search(NamedTuple):
    model: Model
    seat: int
    width: int

    def values(self, ply: _Ply) -> Floats:
        if len(ply.rows):
            mine = ply.nodes.positions.stage.mover == self.seat
            below = self._my_moves(ply.nodes) if mine else self._their_cards(ply.nodes)
            ply.values[ply.rows] = self.values(below)
        return ply.combine(ply.values)

    def ply(self, nodes: Nodes, values: Floats, combine: Callable[[Floats], Floats]) -> _Ply:
        rows = self._worth_searching(nodes)
        return _Ply(values, combine, rows, nodes.pick(rows))

    def _worth_searching(self, nodes: Nodes) -> Ints:
        positions = nodes.positions
        if positions.stage.ends_deal:
            return ints([])
        if positions.stage.mover == self.seat:
            branches = np.bincount(positions.moves()[0])
        else:
            branches = np.count_nonzero(self._unseen_by_kind(positions), axis=1)
        order = np.argsort(-nodes.reach, kind="stable")
        rows: Ints = order[np.cumsum(branches[order]) <= self.width]
        return rows.compress(nodes.reach[rows] * self.width >= LEAST_SHARE)

    def _my_moves(self, nodes: Nodes) -> _Ply:
        rows, cards, taken = nodes.positions.moves()
        after, odds = nodes.positions.after(rows, cards, taken), nodes.odds.take(rows, axis=-1)
        values = estimate(self.model, after, odds, self.seat)
        best = partial(np.maximum.reduceat, indices=group_starts(rows))
        reach = nodes.reach[rows] * _attention(best(values)[rows] - values)
        return self.ply(Nodes(after, odds, reach), values, best)

    def _their_cards(self, nodes: Nodes) -> _Ply:
        positions, odds, reach = nodes
        choice = Choice.of(self.model, positions, odds, self._unseen(positions))
        unseen = self._unseen_by_kind(positions)
        rows, kinds = np.nonzero(unseen)
        weights = choice.card_weights()[rows, kinds]
        chances = (weights / np.bincount(rows, weights)[rows]).astype(np.float32)
        cards = (unseen & -unseen)[rows, kinds]
        after = positions.after(rows, cards, _richest_captures(positions.pick(rows), cards))
        odds = choice.odds_after(odds, rows, kinds)

        def average(values: Floats) -> Floats:
            return np.bincount(rows, chances * values).astype(np.float32)

        values = estimate(self.model, after, odds, self.seat)
        return self.ply(Nodes(after, odds, reach[rows] * chances), values, average)

    def _unseen(self, positions: Positions) -> Ints:
        unseen: Ints = positions.unplayed ^ positions.hands[self.seat]
        return unseen

    def _unseen_by_kind(self, positions: Positions) -> Ints:
        return self._unseen(positions)[:, None] & KIND_MASKS


def _attention(points_behind: Floats) -> Floats:
    doubts = points_behind / DOUBT
    return (1 / (1 + doubts * doubts)).astype(np.float32)


def _richest_captures(positions: Positions, cards: Ints) -> Ints:
    rows, taken = captures(cards, positions.table)
    if len(rows) == len(cards):
        return taken
    stake = positions.clubs_race(positions.stage.mover)[1]
    worth = points_of(taken) + count(taken & CLUBS.mask) * stake[rows]
    worth += sur_points(positions.stage, cards[rows], taken, positions.table[rows])
    return taken[best_of_each(rows, worth)]
