"""What all the fits share: varied rules, rounds to learn from, and a falling rate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from tqdm import trange

from game.arena.fitting.fitter import Fitter
from game.arena.selfplay import OfferedMoves, PlayedTurn, play_rounds, shuffled_decks
from game.bots.search.arrays import Floats
from game.bots.search.network import Model, Network
from game.rules.ruleset import Rules

BATCH = 1024
ROUNDS_A_TABLE = 256
TABLES_A_GENERATION = 4
LAST_RATE = 1e-5
# The λ of TD(λ): how much of a target comes from beyond the next position.
HINDSIGHT = 0.4
# Noise on each move's value, in points, so that near-best moves are tried too.
EXPLORATION = 0.06
# How often a side is past the sur limit, where there is one.
PAST_LIMIT = 0.3

# The derivative of a loss at a network's outputs, given the targets and those outputs.
Slope = Callable[[Floats, Floats], Floats]


class Pupil:
    """A network, with the examples that it has yet to learn from."""

    def __init__(self, network: Network, slope: Slope) -> None:
        self.network = network
        self._fitter, self._slope = Fitter(network), slope
        self._inputs: list[Floats] = []
        self._targets: list[Floats] = []

    def note(self, inputs: Floats, targets: Floats) -> None:
        self._inputs.append(inputs.T.copy())
        self._targets.append(targets.T)

    def study(self, rng: np.random.Generator, rate: float) -> None:
        inputs, targets = np.concatenate(self._inputs), np.concatenate(self._targets)
        self._inputs, self._targets = [], []
        for rows in np.array_split(rng.permutation(len(inputs)), -(-len(inputs) // BATCH)):
            self._fitter.learn(inputs[rows].T, partial(self._slope, targets[rows].T), rate)


def falling_rates(generations: int, first: float) -> Iterator[float]:
    for generation in trange(generations, unit="generation", disable=None):
        yield LAST_RATE + (first - LAST_RATE) * (1 - generation / generations) ** 2


def varied_rules(rng: np.random.Generator, rules: Rules) -> Rules:
    """The basic rules, the home rules, or any switches that change what a sur earns.

    A sur limit is 1, so a score of 1 before the round stands for any that is past it.
    """
    chances = rng.choice([(1, 1, 0, 0), (0, 0, 1, 1), (0.5,) * 4], p=(0.5, 0.35, 0.15))
    last_deal_sur, jack_sur, surs_cancel, has_limit = (rng.random(4) < chances).tolist()
    return replace(
        rules,
        last_deal_sur=last_deal_sur,
        jack_sur=jack_sur,
        surs_cancel=surs_cancel,
        sur_limit=1 if has_limit else None,
    )


def varied_table(rng: np.random.Generator, rules: Rules) -> tuple[Rules, list[int]]:
    """Such rules, and the scores before the round."""
    scores = (rng.random(rules.sides) < PAST_LIMIT).astype(int).tolist()
    return varied_rules(rng, rules), scores


def exploring(rng: np.random.Generator, values: Floats) -> Floats:
    return values + rng.gumbel(0, EXPLORATION, len(values)).astype(np.float32)


def practice_rounds(
    model: Model, rng: np.random.Generator, rules: Rules, scores_before: Sequence[int], rounds: int
) -> list[PlayedTurn]:
    def rate(offered: OfferedMoves) -> Floats:
        return exploring(rng, offered.values(model))

    return list(play_rounds(model, shuffled_decks(rng, rounds), rules, scores_before, rate))
