"""Fits the networks that play: value, policy and tells."""

import numpy as np

from game.arena.fitting.schooling import (
    HINDSIGHT,
    ROUNDS_A_TABLE,
    TABLES_A_GENERATION,
    Pupil,
    falling_rates,
    practice_rounds,
    varied_table,
)
from game.arena.selfplay import PlayedTurn
from game.bots.search.arrays import Floats
from game.bots.search.features import by_kind, public_features, seat_features, tell_features
from game.bots.search.network import Model, activations
from game.bots.search.reading import even_odds
from game.bots.search.valuing import changeable_parts
from game.rules.ruleset import Rules


def fit_play(
    model: Model, rng: np.random.Generator, rules: Rules, rounds: int, first_rate: float
) -> None:
    value = Pupil(model.value, _value_slope)
    policy, tells = Pupil(model.policy, _policy_slope), Pupil(model.tells, _tells_slope)
    for rate in falling_rates(-(-rounds // (ROUNDS_A_TABLE * TABLES_A_GENERATION)), first_rate):
        for _ in range(TABLES_A_GENERATION):
            turns = practice_rounds(model, rng, *varied_table(rng, rules), ROUNDS_A_TABLE)
            for seat in rng.permutation(rules.players)[:2].tolist():
                _note_values(model, value, turns, seat)
            for turn in turns:
                _note_choice(policy, tells, turn)
        for pupil in (value, policy, tells):
            pupil.study(rng, rate)


def _note_values(model: Model, value: Pupil, turns: list[PlayedTurn], seat: int) -> None:
    outcome = turns[-1].after.parts(seat)
    for before, _, after, odds, _ in reversed(turns[:-1]):
        features, so_far = seat_features(after, odds, seat), after.parts(seat)
        value.note(features, outcome - so_far)
        guess = so_far + activations(model.value, features)[-1] * changeable_parts(after, seat)
        # The luck of the next deal would only blur the lessons of this one.
        outcome = guess if after.stage.ends_deal else guess + HINDSIGHT * (outcome - guess)
        if before.stage.made == 0:
            value.note(seat_features(before, even_odds(before), seat), outcome - before.parts(seat))


def _note_choice(policy: Pupil, tells: Pupil, turn: PlayedTurn) -> None:
    before, cards, after, _, odds = turn
    mover = before.stage.mover
    if before.stage.hand_size(mover) > 1:
        held, kept = by_kind(before.hands[mover]), by_kind(after.hands[mover])
        policy.note(public_features(before), np.concatenate([held, by_kind(cards)]))
        expected = by_kind(after.unplayed) * odds
        tells.note(tell_features(after, cards, odds), np.concatenate([expected, kept]))


def _value_slope(targets: Floats, outputs: Floats) -> Floats:
    """The squared error of each part, and above all of their sum, which decides the move."""
    errors = outputs - targets
    slope: Floats = errors / 2 + errors.sum(axis=0)
    return slope


def _policy_slope(targets: Floats, outputs: Floats) -> Floats:
    """Cross-entropy of the cards chosen, among those on offer."""
    offered, chosen = np.split(targets, 2)
    weights = offered * np.exp(np.maximum(outputs - outputs.max(axis=0), -40))
    slope: Floats = weights * (chosen.sum(axis=0) / weights.sum(axis=0)) - chosen
    return slope


def _tells_slope(targets: Floats, outputs: Floats) -> Floats:
    """The same for the cards kept, with a pull towards saying nothing."""
    slope = _policy_slope(targets, outputs)
    slope += outputs / 512
    return slope
