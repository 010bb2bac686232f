"""Reading hidden hands from the cards that were played.

Odds are relative weights by seat, kind of card and position. A player is taken to add noise to the
policy network's liking for each card and play the highest. So a card that they would have liked
better than the one played is probably absent.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.bots.kinds import KIND_OF, KINDS
from game.bots.search.arrays import Floats, Ints, ints, snap
from game.bots.search.features import by_kind, public_features
from game.bots.search.network import Model, activations
from game.bots.search.positions import Positions, Stage
from game.rules.board import Board, View
from game.rules.cards import NO_CARDS

ODDS_STEPS = 1024
# The share of moves put down to pure whim, so that no move rules a card out.
SLIP = 0.004
# Gumbel noise of two scales, with the share of each. The wide one allows for other styles of play.
NOISE_SCALES = {0.8: 0.75, 2.0: 0.25}

_LIKING_STEPS = 8
_CHANCE_STEPS = 2048
_WIDEST_GAP = 12


def _noise_tables() -> tuple[Floats, Floats]:
    """The chances that a noisy liking falls below a level, and on it: by gap, then by level.

    Gaps and levels are counted from the best-liked kind.
    """
    gaps = np.arange(_WIDEST_GAP * _LIKING_STEPS + 1)[:, None] / _LIKING_STEPS
    noise = np.arange(-_WIDEST_GAP - 2, 8) + gaps
    below, at = np.zeros((2, *noise.shape), np.float32)
    for scale, share in NOISE_SCALES.items():
        tail = np.exp(-noise / scale)
        below += share * np.exp(-tail)
        at += share * np.exp(-tail) * tail / scale
    return snap(below, _CHANCE_STEPS), snap(at, _CHANCE_STEPS)


_BELOW, _AT = _noise_tables()


class Choice(NamedTuple):
    """The mover's choice of card in each position, as an onlooker expects it."""

    stage: Stage
    shares: Floats  # By position and kind: the chance that a given card in the hand is of it.
    beats: Floats  # By position, kind and kind: the chance of playing the first, holding both.

    @staticmethod
    def of(model: Model, positions: Positions, odds: Floats, unseen: Ints) -> Choice:
        stage = positions.stage
        size = stage.hand_size(stage.mover)
        weights = (by_kind(unseen) * odds[stage.mover]).T
        shares = weights / weights.sum(axis=1, keepdims=True)
        if size == 1:
            return Choice(stage, shares, np.ones((positions.size, 1, 1), np.float32))
        likings = activations(model.policy, public_features(positions))[-1].T
        gaps = np.rint((likings.max(axis=1, keepdims=True) - likings) * _LIKING_STEPS).astype(int)
        below, tops = _BELOW.take(gaps, axis=0, mode="clip"), _AT.take(gaps, axis=0, mode="clip")
        another_below = snap(_snapped(shares)[:, None] @ below, _CHANCE_STEPS)
        for _ in range(size - 2):
            tops *= another_below
        beats = _snapped(tops) @ below.transpose(0, 2, 1)
        beats += SLIP / size
        return Choice(stage, shares, snap(beats, _CHANCE_STEPS))

    def card_weights(self) -> Floats:
        """By position and kind, in proportion to the chance that such a card is played."""
        if self.stage.hand_size(self.stage.mover) == 1:
            return self.shares
        return self.shares * (self.beats @ _snapped(self.shares)[:, :, None])[:, :, 0]

    def odds_after(self, odds: Floats, rows: Ints, played: Ints) -> Floats:
        """The odds once a card of the kind `played[i]` is played in the position `rows[i]`."""
        mover = self.stage.mover
        odds = odds.take(rows, axis=-1)
        if self.stage.hand_size(mover) == 1:
            odds[mover] = 1
        else:
            kept = odds[mover] * self.beats[rows, played].T
            odds[mover] = np.maximum(snap(kept / kept.max(axis=0), ODDS_STEPS), 1 / ODDS_STEPS)
        return odds


def even_odds(positions: Positions) -> Floats:
    return np.ones((positions.stage.rules.players, len(KINDS), positions.size), np.float32)


def read_hands(model: Model, view: View) -> Floats:
    """The odds on the other hands, from the moves of this deal."""
    board = view.board
    no_hands = [NO_CARDS] * board.rules.players
    odds = even_odds(Positions.of(board, no_hands))
    deal_start = board.turn - Stage.of(board).made
    past = Board.start(board.opening, board.rules, board.scores_before)
    for turn in board.history:
        if past.turn >= deal_start and turn.seat != view.seat:
            position = Positions.of(past, no_hands)
            choice = Choice.of(model, position, odds, position.unplayed ^ view.hand.mask)
            odds = choice.odds_after(odds, ints([0]), ints([KIND_OF[turn.move.card]]))
        past = past.play(turn.move)
    return odds


def _snapped(chances: Floats) -> Floats:
    return snap(chances.copy(), _CHANCE_STEPS)
