"""Fits the motives network to the value network's choices, with that one held still."""

from functools import partial
from typing import NamedTuple

import numpy as np

from game.arena.fitting.fitter import Fitter, random_network
from game.arena.fitting.schooling import (
    BATCH,
    ROUNDS_A_TABLE,
    TABLES_A_GENERATION,
    exploring,
    falling_rates,
    varied_table,
)
from game.arena.selfplay import OfferedMoves, play_rounds, shuffled_decks
from game.bots.search.arrays import Floats, Ints, group_starts
from game.bots.search.features import KIND_MASKS, by_kind
from game.bots.search.motives import KEENNESS, gains, hand_traits, motive_features
from game.bots.search.network import Model, Network
from game.bots.search.options import Options
from game.rules.ruleset import Rules

LAYERS = (320, 128)
FIRST_RATE = 2e-3
# Real players weigh moves otherwise than the value network does. The noise that stands for this has
# two scales, in points, with the share of each.
DISAGREEMENT = {0.2: 0.85, 0.8: 0.15}


class Choices(NamedTuple):
    """One row an option. Those of one choice lie together."""

    choice: Ints  # A random number for each choice, which also deals it into a batch.
    features: Floats
    traits: Floats
    gains: Floats
    chances: Floats

    def pick(self, rows: Ints) -> "Choices":
        return Choices(self.choice[rows], *(array[rows] for array in self[1:]))


def fit_motives(model: Model, rng: np.random.Generator, rules: Rules, rounds: int) -> Network:
    sample = watch(model, np.random.default_rng(0), rules)[0]
    fitter = Fitter(
        random_network(rng, (sample.features.shape[1], *LAYERS, sample.traits.shape[1]))
    )
    for rate in falling_rates(-(-rounds // (ROUNDS_A_TABLE * TABLES_A_GENERATION)), FIRST_RATE):
        turns = [turn for _ in range(TABLES_A_GENERATION) for turn in watch(model, rng, rules)]
        choices = Choices(*map(np.concatenate, zip(*turns, strict=True)))
        batches = choices.choice % -(-len(choices.choice) // BATCH)
        order = np.argsort(batches, kind="stable")
        for rows in np.split(order, group_starts(batches[order])[1:]):
            batch = choices.pick(rows)
            fitter.learn(batch.features.T, partial(_slope, batch), rate)
    return fitter.network


def watch(model: Model, rng: np.random.Generator, rules: Rules) -> list[Choices]:
    """Every choice at one table of rounds, up to the last deal, in which nothing is hidden."""
    turns = []

    def watching(offered: OfferedMoves) -> Floats:
        values, stage = offered.values(model), offered.before.stage
        if stage.hand_size(stage.mover) > 1:
            turns.append(_choices(rng, offered, values))
        return exploring(rng, values)

    decks = shuffled_decks(rng, ROUNDS_A_TABLE)
    for turn in play_rounds(model, decks, *varied_table(rng, rules), watching):
        if turn.after.stage.ends_deal and turn.after.stage.deal == rules.deals - 1:
            break
    return turns


def _choices(rng: np.random.Generator, offered: OfferedMoves, values: Floats) -> Choices:
    positions, mover = offered.before, offered.before.stage.mover
    options = Options.of(positions, positions.hands[mover])
    by_card = np.full((positions.size, len(KIND_MASKS)), -np.inf, np.float32)
    np.maximum.at(by_card, (offered.rows, by_kind(offered.cards).argmax(axis=0)), values)
    worth = by_card[options.rows, options.kinds]
    chances = [
        share * softmax(options.rows, worth / scale) for scale, share in DISAGREEMENT.items()
    ]
    return Choices(
        rng.integers(1 << 62, size=positions.size)[options.rows],
        motive_features(options, offered.odds).T.copy(),
        hand_traits(by_kind(options.after.hands[mover])).T.copy(),
        gains(options),
        np.sum(chances, axis=0),
    )


def softmax(groups: Ints, log_odds: Floats) -> Floats:
    starts = group_starts(groups)
    sizes = np.diff(starts, append=len(groups))
    gaps = log_odds - np.repeat(np.maximum.reduceat(log_odds, starts), sizes)
    weights = np.exp(np.maximum(gaps, -30))
    shares: Floats = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
    return shares


def _slope(batch: Choices, outputs: Floats) -> Floats:
    """Cross-entropy within each choice, with a slight pull towards zero."""
    traits = batch.traits.T
    wants = (outputs * traits).sum(axis=0)
    error = softmax(batch.choice, KEENNESS * (wants + batch.gains)) - batch.chances
    slope: Floats = traits * (error + wants / 8192)
    return slope
