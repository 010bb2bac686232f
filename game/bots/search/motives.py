"""How much a player wants to make a move, given the cards that they would keep.

The network sees only what is public, and gives a weight for each trait of the hand kept. So one
look at a move prices it for every hand at once.
"""

import numpy as np

from game.bots.search.arrays import Floats, snap
from game.bots.search.features import FEATURE_STEPS, by_rank, seat_features
from game.bots.search.network import Model, activations
from game.bots.search.options import Options
from game.bots.search.reading import ODDS_STEPS
from game.rules.moves import ELEVEN
from game.rules.surs import SUR

# The log-odds that a point adds to a move's chance of being played, by a skilled player.
KEENNESS = 3

_LOW_RANKS = np.arange(ELEVEN // 2)
_GAIN_STEPS = 16
_LOG_ODDS_STEPS = 16
_KEENEST = 40 * _LOG_ODDS_STEPS
# By table, since processors differ in the last digits of an exponential.
_EXPONENTIALS = np.exp(np.arange(-_KEENEST, _KEENEST + 1) / _LOG_ODDS_STEPS).astype(np.float32)


def gains(options: Options) -> Floats:
    """The points that each move makes at once."""
    mover = options.before.stage.mover
    margins = options.before.margin(mover)[options.rows]
    return snap(options.after.margin(mover) - margins, _GAIN_STEPS)


def motive_features(options: Options, odds: Floats) -> Floats:
    """`odds` are what the mover has read into the other hand, one column a position."""
    after = options.after._replace(hands=np.zeros_like(options.after.hands))
    seen = seat_features(after, odds.take(options.rows, axis=-1), options.before.stage.mover)
    gained = gains(options)
    gained /= SUR
    return np.vstack([seen, snap(gained, FEATURE_STEPS)])


def hand_traits(kinds: Floats) -> Floats:
    """One column a hand: 1, its cards by kind, the ranks that it has, and its pairs making 11."""
    has = np.minimum(by_rank(kinds), 1)
    pairs = has[_LOW_RANKS] * has[ELEVEN - 2 - _LOW_RANKS]
    return np.vstack([np.ones_like(kinds[:1]), kinds, has, pairs])


def trait_weights(model: Model, options: Options, odds: Floats, keenness: float) -> Floats:
    """By trait and option, in whole steps of log-odds."""
    # Some players read a hand closely and others not at all, so a quarter of the log-odds counts.
    heeded = snap(np.sqrt(np.sqrt(odds)), ODDS_STEPS)
    points = activations(model.motives, motive_features(options, heeded))[-1]
    points[0] += gains(options)
    steps: Floats = np.rint(points * (keenness * _LOG_ODDS_STEPS))
    return steps


def wants(weights: Floats, traits: Floats) -> Floats:
    """By option and hand kept, in proportion to its chance against that hand's other options."""
    return _EXPONENTIALS.take((weights.T @ traits).astype(np.int64) + _KEENEST, mode="clip")
