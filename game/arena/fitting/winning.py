"""Fits the chances of winning a round and a match, with the networks that play held still."""

from itertools import product

import numpy as np

from game.arena.fitting.schooling import Pupil, falling_rates, practice_rounds, varied_rules
from game.arena.selfplay import PlayedTurn
from game.bots.search.arrays import Floats
from game.bots.search.chances import OUT_OF_REACH, Outlook, Shortfall, logistic, match_winners
from game.bots.search.network import Model, activations
from game.bots.search.valuing import estimate_parts
from game.rules.ruleset import HOME, Rules

ROUNDS_A_GENERATION = 1024
GENERATIONS_AT_ONCE = 3
FIRST_RATE = 3e-3
# The λ of TD(λ). It falls from 1 with the rate, since a new network's own guesses teach it nothing.
LEAST_HINDSIGHT = 0.6
# How often a match is played out from each score, to tell what that score is worth.
PLAYOUTS = 32
LONGEST_MATCH = 200


def fit_winning(model: Model, rng: np.random.Generator, rules: Rules, rounds: int) -> None:
    pupils = Pupil(model.round_win, _slope), Pupil(model.match_win, _slope)
    steps = -(-rounds // (ROUNDS_A_GENERATION * GENERATIONS_AT_ONCE))
    for rate in falling_rates(steps, FIRST_RATE):
        hindsight = LEAST_HINDSIGHT + (1 - LEAST_HINDSIGHT) * rate / FIRST_RATE
        for _ in range(GENERATIONS_AT_ONCE):
            _note_generation(model, rng, varied_rules(rng, rules), hindsight, *pupils)
        for pupil in pupils:
            pupil.study(rng, rate)


def _note_generation(
    model: Model,
    rng: np.random.Generator,
    rules: Rules,
    hindsight: float,
    round_win: Pupil,
    match_win: Pupil,
) -> None:
    """Plays rounds with each choice of sides past the sur limit, and sets each in some match."""
    limited = list(product((0, 1) if rules.sur_limit else (0,), repeat=rules.sides))
    size = ROUNDS_A_GENERATION // len(limited)
    tables = [practice_rounds(model, rng, rules, scores, size) for scores in limited]
    endings = [turns[-1].after for turns in tables]
    totals = np.array([Outlook.of(each, each.parts(0), 0).totals for each in endings])
    for turns, earned in zip(tables, totals, strict=True):
        shortfall = _some_match(rng, turns[0], size)
        wins = _played_out(rng, Shortfall(*(lacking - earned for lacking in shortfall)), totals)
        for seat in rng.permutation(rules.players)[:2].tolist():
            outlooks = [
                Outlook.of(turn.after, estimate_parts(model, turn.after, turn.odds, seat), seat)
                for turn in turns
            ]
            inputs = [outlook.round_features() for outlook in outlooks[:-1]]
            _note_backwards(round_win, inputs, outlooks[-1].round_win(model), hindsight)
            inputs = [outlook.match_features(shortfall) for outlook in outlooks]
            match_win.note(inputs[-1], wins[rules.side_of(seat)][None])
            _note_backwards(match_win, inputs[:-1], wins[rules.side_of(seat)], hindsight)


def _note_backwards(pupil: Pupil, inputs: list[Floats], outcome: Floats, hindsight: float) -> None:
    for features in reversed(inputs):
        pupil.note(features, outcome[None])
        guess = logistic(activations(pupil.network, features)[-1][0])
        outcome = guess + hindsight * (outcome - guess)


def _some_match(rng: np.random.Generator, first: PlayedTurn, size: int) -> Shortfall:
    """Scores, targets and limits under which the same sides are past the limit."""
    stage = first.before.stage
    is_usual = rng.random(size) < 0.75
    target = np.where(is_usual, HOME.target or 0, rng.integers(10, LONGEST_MATCH, size))
    limit = target
    if stage.rules.sur_limit:
        limit = np.where(is_usual, HOME.sur_limit or 0, rng.integers(target // 3, target))
    is_past = np.array(stage.scores_before)[:, None] > 0
    shape = len(is_past), size
    pace = rng.uniform(0.7 if is_past.any() else -0.1, 1, size) * limit
    below = (limit - 1 - abs(limit - pace + rng.normal(0, 0.2, shape) * limit)).clip(0).round()
    scores = np.where(is_past, limit + ((target - limit) * rng.random(shape)) // 1, below)
    marks = target, limit if stage.rules.sur_limit else OUT_OF_REACH
    return Shortfall(*((mark - scores).astype(np.float32) for mark in marks))


def _played_out(rng: np.random.Generator, after_a_round: Shortfall, totals: Floats) -> Floats:
    """Each side's share of wins, when further rounds end as drawn from `totals`.

    `totals` runs over the choices of sides past the limit, then the sides, then the rounds.
    """
    to_target, to_limit = (np.repeat(each, PLAYOUTS, axis=1) for each in after_a_round)
    sides = len(to_target)
    places = 1 << np.arange(sides)[::-1]
    seating = np.arange(sides)
    while len(going := np.flatnonzero(~match_winners(to_target).any(axis=0))):
        seating = np.roll(seating, -1)
        cells = np.ix_(seating, going)
        drawn = rng.integers(totals.shape[-1], size=len(going))
        earned = totals[places @ (to_limit[cells] <= 0), :, drawn].T
        to_target[cells] -= earned
        to_limit[cells] -= earned
    shares: Floats = match_winners(to_target).reshape(sides, -1, PLAYOUTS).mean(2, np.float32)
    return shares


def _slope(targets: Floats, outputs: Floats) -> Floats:
    return logistic(outputs) - targets
