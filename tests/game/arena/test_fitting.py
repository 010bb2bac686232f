import numpy as np
import pytest

from game.arena import fit
from game.arena.costs import FORMATS
from game.arena.fitting import choosing, play, winning
from game.arena.fitting.fitter import Fitter, random_network
from game.arena.selfplay import play_rounds, shuffled_decks
from game.arena.tactics.trials import skilled
from game.bots.search.motives import KEENNESS
from game.bots.search.network import activations, model_for
from game.bots.sight import final_margin
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import ONLINE


@pytest.mark.parametrize("rules", FORMATS)
def test_self_play_makes_legal_rounds_with_the_right_margins(rules):
    decks = shuffled_decks(np.random.default_rng(0), 10)
    steps = list(play_rounds(model_for(rules), decks, rules, [0] * rules.sides, skilled))
    for column, deck in enumerate(decks.T.tolist()):
        state = Round.deal([card for bit in deck for card in Cards(bit)], rules)
        for step in steps[:-1]:
            [card] = Cards(int(step.cards[column]))
            taken = Cards(int(step.before.table[column] & ~step.after.table[column]))
            state = state.play(Move(card, taken))
        endings = [final_margin(state.play(move).board, 0) for move in state.legal_moves()]
        assert min(abs(steps[-1].after.margin(0)[column] - end) for end in endings) < 0.01


def test_a_network_learns_a_function_that_is_not_linear():
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2, 256)).astype(np.float32)
    target = abs(inputs[:1] - inputs[1:])
    learner = Fitter(random_network(rng, (2, 16, 1)))
    for _ in range(400):
        learner.learn(inputs, lambda outputs: outputs - target, rate=0.01)
    assert abs(activations(learner.network, inputs)[-1] - target).mean() < 0.05


def test_a_refit_has_the_shape_of_the_shipped_weights(monkeypatch):
    monkeypatch.setattr(play, "ROUNDS_A_TABLE", 16)
    monkeypatch.setattr(winning, "ROUNDS_A_GENERATION", 16)
    monkeypatch.setattr(choosing, "ROUNDS_A_TABLE", 16)
    model = fit.fit(ONLINE, rounds=1, chance_rounds=1, seed=1, motive_rounds=1)
    for fitted, shipped in zip(model, model_for(ONLINE), strict=True):
        assert [layer.shape for layer in fitted] == [layer.shape for layer in shipped]
        assert all(np.isfinite(layer).all() for layer in fitted)


def test_fitted_motives_foretell_the_value_networks_choices_better_than_points_alone():
    shipped = model_for(ONLINE)
    motives = choosing.fit_motives(shipped, np.random.default_rng(1), ONLINE, rounds=2048)
    surprise = {"fitted": 0, "points": 0}
    for choices in choosing.watch(shipped, np.random.default_rng(2), ONLINE):
        wants = (activations(motives, choices.features.T)[-1] * choices.traits.T).sum(axis=0)
        for name, worth in (("fitted", wants + choices.gains), ("points", choices.gains)):
            chances = choosing.softmax(choices.choice, KEENNESS * worth)
            surprise[name] -= choices.chances @ np.log(chances)
    assert surprise["fitted"] < 0.75 * surprise["points"]
