"""Fits the expert's networks by self-play: `python -m game.arena.fit --help`."""

import argparse
from pathlib import Path

import numpy as np

from game.arena.fitting.choosing import fit_motives
from game.arena.fitting.fitter import random_network
from game.arena.fitting.play import fit_play
from game.arena.fitting.winning import fit_winning
from game.arena.options import positive, whole
from game.bots.kinds import KINDS
from game.bots.parts import Part
from game.bots.search.chances import Outlook, Shortfall
from game.bots.search.features import public_features, seat_features, tell_features
from game.bots.search.network import Model, weights_path
from game.bots.search.positions import PositionBatch
from game.bots.search.reading import even_odds
from game.rules.board import Board
from game.rules.cards import DECK, NO_CARDS
from game.rules.ruleset import OPENING_SIZE, Rules

VALUE_LAYERS = (320, 64)
POLICY_LAYERS = (160,)
TELLS_LAYERS = (64,)
ROUND_WIN_LAYERS = (32, 16)
MATCH_WIN_LAYERS = (64, 24)
FIRST_RATE, RESUMING_RATE = 2e-3, 8e-4


def fit(
    rules: Rules,
    rounds: int,
    chance_rounds: int,
    seed: int,
    start: Model | None = None,
    motive_rounds: int = 0,
) -> Model:
    rng = np.random.default_rng(seed)
    model = start or random_model(rng, rules)
    fit_play(model, rng, rules, rounds, RESUMING_RATE if start else FIRST_RATE)
    fit_winning(model, rng, rules, chance_rounds)
    if rules.players == 2 and motive_rounds:
        return model._replace(motives=fit_motives(model, rng, rules, motive_rounds))
    return model


def random_model(rng: np.random.Generator, rules: Rules) -> Model:
    sample = PositionBatch.of(Board.start(DECK[:OPENING_SIZE], rules), [NO_CARDS] * rules.players)
    odds, outlook = even_odds(sample), Outlook.of(sample, sample.parts(0), 0)
    shapes = [
        (seat_features(sample, odds, 0), VALUE_LAYERS, len(Part)),
        (public_features(sample), POLICY_LAYERS, len(KINDS)),
        (tell_features(sample, sample.table, odds[0]), TELLS_LAYERS, len(KINDS)),
        (outlook.round_features(), ROUND_WIN_LAYERS, 1),
        (outlook.match_features(Shortfall.of(sample.stage)), MATCH_WIN_LAYERS, 1),
    ]
    networks = (random_network(rng, (len(told), *inner, out)) for told, inner, out in shapes)
    return Model._make([*networks, []])


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the expert's networks by self-play.")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--partners", action="store_true", help="four players in two sides")
    parser.add_argument("--rounds", type=whole, default=1_000_000)
    parser.add_argument("--chance-rounds", type=whole, default=150_000, help="for win chances")
    parser.add_argument("--motive-rounds", type=whole, default=250_000, help="for two players")
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--start", type=Path, help="weights to go on from (default: random ones)")
    parser.add_argument("--output", type=Path, help="default: replace the shipped weights")
    arguments = parser.parse_args()
    if arguments.start and not arguments.start.is_file():
        parser.error(f"{arguments.start} is not a file")
    rules = Rules(
        players=4 if arguments.partners else arguments.players, partners=arguments.partners
    )
    start = Model.load(arguments.start) if arguments.start else None
    model = fit(
        rules,
        arguments.rounds,
        arguments.chance_rounds,
        arguments.seed,
        start,
        arguments.motive_rounds,
    )
    model.save(arguments.output or weights_path(rules))


if __name__ == "__main__":
    main()
