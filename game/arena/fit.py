"""Fits the expert's networks by self-play: `python -m game.arena.fit --help`."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from game.arena.learner import Learner, random_network
from game.arena.options import positive
from game.arena.selfplay import Options, play_rounds, shuffled_decks
from game.bots.kinds import KINDS
from game.bots.search.arrays import Floats
from game.bots.search.features import by_kind, public_features, seat_features
from game.bots.search.network import Model, activations, weights_path
from game.bots.search.positions import Positions
from game.bots.search.reading import even_odds
from game.rules.board import Board
from game.rules.cards import DECK, NO_CARDS
from game.rules.ruleset import OPENING_SIZE, Rules

VALUE_LAYERS = (192, 48)
POLICY_LAYERS = (96,)
ROUNDS_A_TABLE = 256
TABLES_A_GENERATION = 4
BATCH = 512
FIRST_RATE, LAST_RATE = 2e-3, 1e-5
# The λ of TD(λ): how much of a target comes from beyond the next position.
HINDSIGHT = 0.4
# Noise on each move's value, in points, so that near-best moves are tried too.
EXPLORATION = 0.06


class Examples(NamedTuple):
    """One row an example."""

    inputs: list[Floats]
    targets: list[Floats]


def fit(rules: Rules, rounds: int, seed: int) -> Model:
    rng = np.random.default_rng(seed)
    model = _random_model(rng, rules)
    learners = Learner(model.value), Learner(model.policy)
    generations = -(-rounds // (ROUNDS_A_TABLE * TABLES_A_GENERATION))
    for generation in trange(generations, unit="generation", disable=None):
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - generation / generations) ** 2
        examples = Examples([], []), Examples([], [])
        for _ in range(TABLES_A_GENERATION):
            _gather(model, rng, _varied(rng, rules), *examples)
        slopes = _value_slope, _policy_slope
        for learner, gathered, slope in zip(learners, examples, slopes, strict=True):
            inputs, targets = map(np.concatenate, gathered)
            order = rng.permutation(len(inputs))
            for rows in np.array_split(order, len(order) // BATCH):
                learner.learn(inputs[rows].T, partial(slope, targets[rows].T), rate)
    return model


def _random_model(rng: np.random.Generator, rules: Rules) -> Model:
    sample = Positions.of(Board.start(DECK[:OPENING_SIZE], rules), [NO_CARDS] * rules.players)
    seen, public = seat_features(sample, even_odds(sample), 0), public_features(sample)
    return Model(
        random_network(rng, (len(seen), *VALUE_LAYERS, 1)),
        random_network(rng, (len(public), *POLICY_LAYERS, len(KINDS))),
    )


def _varied(rng: np.random.Generator, rules: Rules) -> Rules:
    """Mostly the rules given, and otherwise any switches that change what a sur earns."""
    if rng.random() < 0.7:
        return rules
    last_deal_sur, jack_sur, limited = (rng.random(3) < (0.3, 0.3, 0.5)).tolist()
    limit = 1 if limited else None
    return replace(rules, last_deal_sur=last_deal_sur, jack_sur=jack_sur, sur_limit=limit)


def _gather(
    model: Model, rng: np.random.Generator, rules: Rules, value: Examples, policy: Examples
) -> None:
    def curious(options: Options) -> Floats:
        noise = rng.gumbel(0, EXPLORATION, len(options.rows)).astype(np.float32)
        return options.values(model) + noise

    scores_before = rng.integers(2, size=rules.sides).tolist()
    decks = shuffled_decks(rng, ROUNDS_A_TABLE)
    steps = list(play_rounds(model, decks, rules, scores_before, curious))
    for before, cards, _, _ in steps:
        if before.stage.hand_size(before.stage.mover) > 1:
            policy.inputs.append(public_features(before).T.copy())
            held = by_kind(before.hands[before.stage.mover])
            policy.targets.append(np.concatenate([held, by_kind(cards)]).T)
    for seat in rng.permutation(rules.players)[:2].tolist():
        outcome = steps[-1].after.margin(seat)
        for _, _, after, odds in reversed(steps[:-1]):
            features, margin = seat_features(after, odds, seat), after.margin(seat)
            value.inputs.append(features.T.copy())
            value.targets.append((outcome - margin)[:, None])
            guess = margin + activations(model.value, features)[-1][0]
            # The luck of the next deal would only blur the lessons of this one.
            outcome = guess if after.stage.ends_deal else guess + HINDSIGHT * (outcome - guess)


def _value_slope(targets: Floats, outputs: Floats) -> Floats:
    return outputs - targets


def _policy_slope(targets: Floats, outputs: Floats) -> Floats:
    """Cross-entropy of the card played, among the cards held."""
    held, played = np.split(targets, 2)
    weights = held * np.exp(np.maximum(outputs - outputs.max(axis=0), -40))
    slope: Floats = weights / weights.sum(axis=0) - played
    return slope


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the expert's networks by self-play.")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--partners", action="store_true", help="four players in two sides")
    parser.add_argument("--rounds", type=positive, default=1_000_000)
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--output", type=Path, help="default: replace the shipped weights")
    arguments = parser.parse_args()
    rules = Rules(
        players=4 if arguments.partners else arguments.players, partners=arguments.partners
    )
    fit(rules, arguments.rounds, arguments.seed).save(arguments.output or weights_path(rules))


if __name__ == "__main__":
    main()
