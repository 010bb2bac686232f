"""Reading hidden hands from the cards that were played.

Odds are relative weights by seat, kind of card and position. A player is taken to add noise to the
policy network's liking for each card and play the highest. So a card that they would have liked
better than the one played is probably absent. The tells network adds what likings miss, such as a
card laid down for another in the same hand to take. Against one opponent the search reads more
closely, by `ranges`.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.bots.kinds import KIND_OF, KINDS
from game.bots.search.arrays import Floats, Ints, ints, snap
from game.bots.search.features import by_kind, public_features, tell_features
from game.bots.search.network import Model, activations
from game.bots.search.positions import PositionBatch, Stage

ODDS_STEPS = 1024
# The share of moves put down to pure whim, so that no move rules a card out.
SLIP = 0.004
# Gumbel noise of two scales, with the share of each. The wide one allows for other styles of play.
NOISE_SCALES = {0.8: 0.75, 2.0: 0.25}

_LIKING_STEPS = 8
_CHANCE_STEPS = 2048
_WIDEST_GAP = 12
# People do not play as the networks do, so a tell changes log-odds by at most this.
_STRONGEST_TELL = 1.5
_TELL_STEPS = 32
_TELL_LIMIT = int(_STRONGEST_TELL * _TELL_STEPS)
_TELL_FACTORS = snap(
    np.exp(np.arange(-_TELL_LIMIT, _TELL_LIMIT + 1) / _TELL_STEPS).astype(np.float32), ODDS_STEPS
)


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
_NO_CHOICE = np.ones((1, 1, 1), np.float32)
_KIND_BY_PLACE = ints(KIND_OF[card] for card in sorted(KIND_OF, key=lambda card: card.bit))


class ExpectedChoice(NamedTuple):
    """The mover's choice of card in each position, as an onlooker expects it."""

    stage: Stage
    shares: Floats  # By position and kind: the chance that a given card in the hand is of it.
    beats: Floats  # By position, kind and kind: the chance of playing the first, holding both.

    @staticmethod
    def of(model: Model, positions: PositionBatch, odds: Floats, unseen: Ints) -> ExpectedChoice:
        stage = positions.stage
        size = stage.hand_size(stage.mover)
        weights = (by_kind(unseen) * odds[stage.mover]).T
        shares = weights / weights.sum(axis=1, keepdims=True)
        if size == 1:
            return ExpectedChoice(stage, shares, _NO_CHOICE)
        likings = activations(model.policy, public_features(positions))[-1].T
        gaps = np.rint((likings.max(axis=1, keepdims=True) - likings) * _LIKING_STEPS).astype(int)
        below, tops = _BELOW.take(gaps, axis=0, mode="clip"), _AT.take(gaps, axis=0, mode="clip")
        another_below = snap(_snapped(shares)[:, None] @ below, _CHANCE_STEPS)
        for _ in range(size - 2):
            tops *= another_below
        beats = _snapped(tops) @ below.transpose(0, 2, 1)
        beats += SLIP / size
        return ExpectedChoice(stage, shares, snap(beats, _CHANCE_STEPS))

    def card_weights(self) -> Floats:
        """By position and kind, in proportion to the chance that such a card is played."""
        if self.beats is _NO_CHOICE:
            return self.shares
        return self.shares * (self.beats @ _snapped(self.shares)[:, :, None])[:, :, 0]

    def odds_after(
        self, model: Model, odds: Floats, rows: Ints, cards: Ints, after: PositionBatch
    ) -> Floats:
        """The odds once `cards[i]` is played in the position `rows[i]`, which gives `after`."""
        mover = self.stage.mover
        kept = self.kept_by_liking(odds, rows, cards)
        if self.beats is not _NO_CHOICE:
            tells = activations(model.tells, tell_features(after, cards, kept))[-1]
            steps = np.rint(tells * _TELL_STEPS).astype(int) + _TELL_LIMIT
            kept = as_odds(kept * _TELL_FACTORS.take(steps, mode="clip"))
        odds = odds.take(rows, axis=-1)
        odds[mover] = kept
        return odds

    def kept_by_liking(self, odds: Floats, rows: Ints, cards: Ints) -> Floats:
        """The odds on the rest of the mover's hand, before any tell."""
        if self.beats is _NO_CHOICE:
            return np.ones((len(KINDS), len(rows)), np.float32)
        played = _KIND_BY_PLACE.take(np.bitwise_count(cards - 1))
        return as_odds(odds[self.stage.mover].take(rows, axis=-1) * self.beats[rows, played].T)


def as_odds(weights: Floats) -> Floats:
    return np.maximum(snap(weights / weights.max(axis=0), ODDS_STEPS), 1 / ODDS_STEPS)


def even_odds(positions: PositionBatch) -> Floats:
    return np.ones((positions.stage.rules.players, len(KINDS), positions.size), np.float32)


def _snapped(chances: Floats) -> Floats:
    return snap(chances.copy(), _CHANCE_STEPS)
