"""Gradient descent on one network, by the Adam method."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from game.bots.search.arrays import Floats
from game.bots.search.network import Network, activations

MOMENTUM = 0.9
SPREAD_MEMORY = 0.995


def random_network(rng: np.random.Generator, sizes: Sequence[int]) -> Network:
    network = [
        rng.normal(0, inputs**-0.5, (outputs, inputs + 1)).astype(np.float32)
        for inputs, outputs in pairwise(sizes)
    ]
    network[-1] *= 0.1
    return network


class Fitter:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._means = [np.zeros_like(weights) for weights in network]
        self._squares = [np.zeros_like(weights) for weights in network]
        self._steps = 0

    def learn(self, inputs: Floats, slope: Callable[[Floats], Floats], rate: float) -> None:
        """One step in place; `slope` gives the loss's derivative at the network's outputs."""
        *layers, outputs = activations(self.network, inputs)
        error = slope(outputs) / inputs.shape[1]
        self._steps += 1
        rate *= (1 - SPREAD_MEMORY**self._steps) ** 0.5
        for depth in reversed(range(len(self.network))):
            weights, mean, square = self.network[depth], self._means[depth], self._squares[depth]
            gradient = np.column_stack([error @ layers[depth].T, error.sum(axis=1)])
            if depth:
                error = (weights[:, :-1].T @ error) * (layers[depth] > 0)
            # The tiny terms keep idle weights out of denormal numbers, which are very slow.
            mean += (1 - MOMENTUM) * (gradient - mean) + 1e-20
            square += (1 - SPREAD_MEMORY) * (gradient * gradient - square) + 1e-16
            weights -= rate * mean / np.sqrt(square)
