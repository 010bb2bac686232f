"""Expectimax over what one seat knows, to the end of the deal.

A node is the seat's knowledge, not a guess at the hidden cards, so none of its later moves can
peek. Other players' moves are chances. At each ply only the likeliest positions are searched on,
and the rest keep the networks' estimate.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.bots.forecast import POINTS_FOR_A_MATCH, POINTS_FOR_A_ROUND
from game.bots.parts import Part
from game.bots.search.arrays import Floats, Ints, best_of_each, group_starts, ints
from game.bots.search.beliefs import Beliefs
from game.bots.search.chances import Outlook, Shortfall
from game.bots.search.features import KIND_MASKS
from game.bots.search.motives import KEENNESS
from game.bots.search.network import Model
from game.bots.search.options import Options
from game.bots.search.positions import PositionBatch
from game.bots.search.valuing import estimate_parts
from game.rules.cards import NO_CARDS
from game.rules.moves import Move
from game.rules.view import View

# A move that looks this many points worse than the best gets half the attention.
DOUBT = 0.5
# A position is not searched on if its share of a ply's width is less than this.
LEAST_SHARE = 0.2
# Each first move needs a range for every reply, so with more than this the odds alone serve.
MOST_MOVES_FOR_RANGES = 12


class Effort(NamedTuple):
    width: int  # Positions looked at on each ply.
    # A player goes for the win, and neglects first moves that look bad. An analyst goes for
    # points, and searches every first move alike. It also reads less into the moves made so far,
    # which are mostly those of learners and weak bots.
    is_playing: bool


class Nodes(NamedTuple):
    positions: PositionBatch
    beliefs: Beliefs
    reach: Floats  # How much each position matters to the choice.

    def pick(self, rows: Ints) -> "Nodes":
        return Nodes(self.positions.pick(rows), self.beliefs.pick(rows), self.reach[rows])


class Branches(NamedTuple):
    """The moves out of some positions."""

    rows: Ints  # The position that each is made in.
    cards: Ints
    taken: Ints
    chances: Floats | None = None  # None where the seat itself chooses.


class Ply(NamedTuple):
    branches: Branches  # Out of the positions searched on the ply above.
    # After each branch: a row for each part, the chance of the round, and that of a match if any.
    figures: Floats
    searched: Ints  # The branches that the next ply goes on from.


class TreeSearch(NamedTuple):
    model: Model
    seat: int
    effort: Effort

    def plies(self, view: View, first_moves: Sequence[Move]) -> list[Ply]:
        """The whole tree, with each ply's figures backed up from those below."""
        ply, nodes = self._first_moves(view, first_moves)
        plies = [ply]
        while len(ply.searched):
            is_mine = nodes.positions.stage.mover == self.seat
            ply, nodes = self._my_moves(nodes) if is_mine else self._their_cards(nodes)
            plies.append(ply)
        for below, above in pairwise(reversed(plies)):
            above.figures[:, above.searched] = self._backed_up(below)
        return plies

    def choices(self, ply: Ply) -> Ints:
        """The seat's best branch out of each position."""
        worth = _margins(ply.figures)
        if self.effort.is_playing:
            win, *match_win = ply.figures[len(Part) :]
            worth += POINTS_FOR_A_MATCH * match_win[0] if match_win else POINTS_FOR_A_ROUND * win
        return best_of_each(ply.branches.rows, worth)

    def _backed_up(self, ply: Ply) -> Floats:
        rows, _, _, chances = ply.branches
        if chances is None:
            return ply.figures[:, self.choices(ply)]
        return np.array([np.bincount(rows, row) for row in ply.figures * chances], np.float32)

    def _first_moves(self, view: View, moves: Sequence[Move]) -> tuple[Ply, Nodes]:
        seats = range(view.board.rules.players)
        hands = [view.hand if seat == self.seat else NO_CARDS for seat in seats]
        cards, taken = ints(m.card.bit for m in moves), ints(m.taken.mask for m in moves)
        beliefs = Beliefs.of(self.model, view, KEENNESS if self.effort.is_playing else KEENNESS / 2)
        if len(moves) > MOST_MOVES_FOR_RANGES:
            beliefs = beliefs._replace(ranges=None)
        root = Nodes(PositionBatch.of(view.board, hands), beliefs, np.ones(1, np.float32))
        branches = Branches(np.zeros_like(cards), cards, taken)
        return self._own_ply(root, branches, neglects=self.effort.is_playing)

    def _my_moves(self, nodes: Nodes) -> tuple[Ply, Nodes]:
        return self._own_ply(nodes, Branches(*nodes.positions.moves()), neglects=True)

    def _own_ply(self, nodes: Nodes, branches: Branches, *, neglects: bool) -> tuple[Ply, Nodes]:
        rows, cards, taken, _ = branches
        after = nodes.positions.after(rows, cards, taken)
        figures, reach = self._figures(after, nodes.beliefs.pick(rows).odds), nodes.reach[rows]
        if neglects:
            margins = _margins(figures)
            reach *= _attention(np.maximum.reduceat(margins, group_starts(rows))[rows] - margins)
        searched = self._worth_searching(after, reach)
        after = after.pick(searched)
        beliefs = nodes.beliefs.after_own(
            self.model, nodes.positions, rows[searched], cards[searched], after
        )
        return Ply(branches, figures, searched), Nodes(after, beliefs, reach[searched])

    def _their_cards(self, nodes: Nodes) -> tuple[Ply, Nodes]:
        unseen = self._unseen(nodes.positions)
        _, rows, _, cards, taken, after = options = Options.of(nodes.positions, unseen)
        chances, beliefs = nodes.beliefs.after_theirs(self.model, options, unseen)
        reach = nodes.reach[rows] * chances
        searched = self._worth_searching(after, reach)
        # The figures of a branch that is searched on will come from below.
        leaves = np.delete(np.arange(after.size), searched)
        estimates = self._figures(after.pick(leaves), beliefs.pick(leaves).odds)
        figures = np.zeros((len(estimates), after.size), np.float32)
        figures[:, leaves] = estimates
        ply = Ply(Branches(rows, cards, taken, chances), figures, searched)
        return ply, Nodes(after, beliefs, reach).pick(searched)

    def _figures(self, positions: PositionBatch, odds: Floats) -> Floats:
        parts = estimate_parts(self.model, positions, odds, self.seat)
        outlook = Outlook.of(positions, parts, self.seat)
        rows = [parts, outlook.round_win(self.model)]
        if positions.stage.rules.target:
            rows.append(outlook.match_win(self.model, Shortfall.of(positions.stage)))
        return np.vstack(rows)

    def _worth_searching(self, positions: PositionBatch, reach: Floats) -> Ints:
        width = self.effort.width
        if positions.stage.ends_deal:
            return ints([])
        if positions.stage.mover == self.seat:
            branches = np.bincount(positions.moves()[0])
        else:
            branches = np.count_nonzero(self._unseen(positions)[:, None] & KIND_MASKS, axis=1)
        order = np.argsort(-reach, kind="stable")
        rows: Ints = order[np.cumsum(branches[order]) <= width]
        return rows.compress(reach[rows] * width >= LEAST_SHARE)

    def _unseen(self, positions: PositionBatch) -> Ints:
        unseen: Ints = positions.unplayed ^ positions.hands[self.seat]
        return unseen


def _margins(figures: Floats) -> Floats:
    margins: Floats = figures[: len(Part)].sum(axis=0)
    return margins


def _attention(points_behind: Floats) -> Floats:
    doubts = points_behind / DOUBT
    return (1 / (1 + doubts * doubts)).astype(np.float32)
