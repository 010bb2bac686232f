"""A position's worth at a glance, without search."""

import numpy as np

from game.bots.search.arrays import Floats
from game.bots.search.features import seat_features
from game.bots.search.network import Model, activations
from game.bots.search.positions import Positions

# Batches of this size stay in the processor's cache, and bound the memory used.
BATCH = 768


def estimate(model: Model, positions: Positions, odds: Floats, seat: int) -> Floats:
    """The seat's expected final margin in each position."""
    margin = positions.margin(seat)
    if positions.stage.ends_round:
        return margin
    for start in range(0, positions.size, BATCH):
        rows = np.arange(start, min(start + BATCH, positions.size))
        features = seat_features(positions.pick(rows), odds[..., start : start + BATCH], seat)
        margin[rows] += activations(model.value, features)[-1][0]
    return margin
