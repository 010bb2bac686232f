"""Small fitted networks, computed in fixed point so that every machine agrees on them."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.bots.search.arrays import Floats, snap
from game.rules.ruleset import Rules

WEIGHTS = Path(__file__).with_name("weights")
WEIGHT_STEPS = 1024
ACTIVATION_STEPS = 64
HIGHEST_ACTIVATION = 16
# Networks whose inputs are doubles can add up finer steps exactly.
FINE_STEPS = 4096

# One row an output; the last column is the bias.
Network = list[Floats]


def activations(network: Network, inputs: Floats) -> list[Floats]:
    """The inputs and then each layer's outputs, one column a position."""
    layers = [inputs]
    steps = FINE_STEPS if inputs.itemsize > network[0].itemsize else ACTIVATION_STEPS
    for weights in network:
        outputs = weights[:, :-1] @ layers[-1]
        outputs += weights[:, -1:]
        if weights is not network[-1]:
            snap(outputs.clip(0, HIGHEST_ACTIVATION, out=outputs), steps)
        layers.append(outputs)
    return layers


class Model(NamedTuple):
    value: Network  # The margin that a seat has still to gain, a row for each part.
    policy: Network  # How much a mover likes to play each kind of card.
    tells: Network  # What a move says about the cards kept, beyond those likings.
    round_win: Network  # The log-odds of winning, from the forecast parts.
    match_win: Network
    motives: Network  # How much a mover wants a move, by the hand kept. Only two players have it.

    @staticmethod
    def load(path: Path) -> Model:
        with np.load(path) as stored:
            layers = {name: stored[name] / np.float32(WEIGHT_STEPS) for name in sorted(stored)}
        return Model(
            *([layers[name] for name in layers if name.startswith(part)] for part in Model._fields)
        )

    def save(self, path: Path) -> None:
        layers: dict[str, Any] = {
            f"{part}{depth}": np.rint(weights * WEIGHT_STEPS).astype(np.int16)
            for part, network in self._asdict().items()
            for depth, weights in enumerate(network)
        }
        np.savez_compressed(path, **layers)


def weights_path(rules: Rules) -> Path:
    return WEIGHTS / ("partners.npz" if rules.partners else f"{rules.players}-players.npz")


def model_for(rules: Rules, weights: Path | None = None) -> Model:
    return _load_once(weights or weights_path(rules))


_load_once = cache(Model.load)
