"""The search works on arrays for speed; these tests hold it equal to `game.rules`."""

from random import Random

import numpy as np
import pytest

from game.arena.costs import FORMATS
from game.bots.kinds import KIND_OF
from game.bots.search import captures, lines, tree
from game.bots.search.arrays import ints
from game.bots.search.beliefs import Beliefs
from game.bots.search.chances import Outlook, Shortfall
from game.bots.search.features import FEATURE_STEPS, public_features, seat_features, tell_features
from game.bots.search.motives import motive_features
from game.bots.search.network import (
    ACTIVATION_STEPS,
    FINE_STEPS,
    WEIGHT_STEPS,
    Model,
    activations,
    model_for,
)
from game.bots.search.options import Options
from game.bots.search.positions import PositionBatch
from game.bots.search.valuing import estimate_parts
from game.bots.sight import final_margin, sur_cards
from game.rules import moves
from game.rules.cards import ALL_CARDS, CLUBS, DECK, NO_CARDS, Card, Cards
from game.rules.moves import Move
from game.rules.ruleset import ONLINE, Rules
from game.rules.scoring import card_points
from game.rules.view import View
from tests.game.bots.positions import RULE_SETS, mover_view, opening_view, state_at, states

TABLES = [Cards.of(Random(n).sample(DECK, n % 16)) for n in range(400)]


def ranks(cards):
    return tuple(card.rank for card in cards)


def richness(cards):
    return card_points(cards), len(cards & CLUBS)


def test_captures_are_the_richest_legal_one_for_each_pattern_of_ranks():
    plays = [(card, table) for table in TABLES for card in DECK[::3] if card not in table]
    rows, taken = captures.captures(ints(c.bit for c, _ in plays), ints(t.mask for _, t in plays))
    found = [[] for _ in plays]
    for row, mask in zip(rows.tolist(), taken.tolist(), strict=True):
        found[row].append(Cards(mask))
    for (card, table), options in zip(plays, found, strict=True):
        legal = moves.captures(card, table) or [NO_CARDS]
        richest = {ranks(cards): richness(cards) for cards in sorted(legal, key=richness)}
        assert set(options) <= set(legal)
        assert sorted((ranks(c), richness(c)) for c in options) == sorted(richest.items())


def test_cards_within_reach_are_those_that_some_capture_takes():
    reach = captures.within_reach(ints(table.mask for table in TABLES))
    for column, table in enumerate(TABLES):
        for card in DECK[::4]:
            expected = Cards.of(c for taken in moves.captures(card, table) for c in taken)
            assert Cards(int(reach[card.rank - 1, column])) == expected


def test_the_sur_rank_is_the_one_that_the_rules_reward():
    tables = [*TABLES, *(Cards.of([a, b]) for a in DECK[::2] for b in DECK[::2])]
    found = captures.sur_rank(ints(table.mask for table in tables))
    for table, rank in zip(tables, found.tolist(), strict=True):
        assert {card.rank for card in sur_cards(table, ALL_CARDS)} == {rank} - {captures.NO_RANK}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_move_changes_positions_as_it_changes_the_board(rules):
    for seed in range(8):
        for state in states(rules, seed):
            legal = state.legal_moves()
            after = PositionBatch.of(state.board, state.hands).after_moves(legal)
            for row, move in enumerate(legal):
                board = state.board.play(move)
                hands = [hand - move.cards for hand in state.hands]
                expected = PositionBatch.of(board, hands)
                assert [a[..., row].tolist() for a in after[1:]] == [
                    a[..., 0].tolist() for a in expected[1:]
                ]
        for seat in range(rules.players):
            assert after.margin(seat)[-1] == pytest.approx(final_margin(board, seat), abs=0.01)


def assert_sums_are_exact(network, features):
    """Every partial sum is a whole number of steps that its float holds without rounding."""
    steps = FINE_STEPS if features.dtype == np.float64 else max(FEATURE_STEPS, ACTIVATION_STEPS)
    whole_up_to = 2 ** (np.finfo(features.dtype).nmant + 1)
    for weights, layer in zip(network, activations(network, features), strict=False):
        assert layer.dtype == features.dtype
        assert not (layer * steps % 1).any()
        largest = (abs(weights[:, :-1]) @ abs(layer) + abs(weights[:, -1:])).max()
        assert largest * WEIGHT_STEPS * steps < whole_up_to


@pytest.mark.parametrize("rules", FORMATS)
def test_the_networks_add_exactly_in_any_order(rules):
    model = model_for(rules)
    assert bool(model.motives) == (rules.players == 2)
    for state in states(rules, seed=5):
        view, legal = mover_view(state), state.legal_moves()
        position = PositionBatch.of(state.board, state.hands)
        after = position.after_moves(legal)
        read = Beliefs.of(model, view).odds
        odds = np.repeat(read, after.size, axis=-1)
        outlook = Outlook.of(after, estimate_parts(model, after, odds, view.seat), view.seat)
        inputs = (
            seat_features(after, odds, view.seat),
            public_features(position),
            tell_features(after, ints(move.card.bit for move in legal), odds[view.seat]),
            outlook.round_features(),
            outlook.match_features(Shortfall.of(after.stage)),
            motive_features(Options.of(position, ints([view.hand.mask])), read),
        )
        for network, features in zip(model, inputs, strict=True):
            if network:
                assert_sums_are_exact(network, features)


def test_saved_weights_load_unchanged(tmp_path):
    model = model_for(ONLINE)
    model.save(tmp_path / "copy.npz")
    for ours, copy in zip(model, Model.load(tmp_path / "copy.npz"), strict=True):
        assert all(np.array_equal(a, b) for a, b in zip(ours, copy, strict=True))


@pytest.mark.parametrize("without", [{}, {"motives": []}], ids=["ranges", "odds"])
def test_a_missed_sur_tells_against_the_rank_that_would_have_made_it(without):
    board = opening_view("AH 2D 3S 4H", "KS KH KD KC").board.play(Move.parse("QS"))
    model = model_for(ONLINE)._replace(**without)
    odds = Beliefs.of(model, View.of_mover(board, Cards.parse("KS KH KD KC"))).odds
    ace, queen = (odds[0, KIND_OF[Card.parse(name)], 0] for name in ("AS", "QH"))
    assert ace < queen / 5


def test_partners_share_one_margin():
    state = state_at(Rules(players=4, partners=True), seed=0, turn=30)
    position = PositionBatch.of(state.board, state.hands)
    assert position.margin(0) == position.margin(2) == -position.margin(1) != 0


@pytest.mark.parametrize("rules", FORMATS)
def test_the_last_move_is_valued_at_the_final_margin(rules):
    view = mover_view(state_at(rules, seed=6, turn=47))
    forecasts = lines.forecasts(model_for(rules), view, tree.Effort(100, is_playing=False))
    values = {move: forecast.value for move, forecast in forecasts.items()}
    exact = {move: final_margin(view.board.play(move), view.seat) for move in view.legal_moves()}
    assert values == pytest.approx(exact, abs=0.01)
