"""The reading of a single opponent's hand, held against brute force and against real play."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from game.bots import LEVELS
from game.bots.kinds import KIND_OF
from game.bots.search import lines, ranges, tree
from game.bots.search.arrays import ints
from game.bots.search.beliefs import Beliefs
from game.bots.search.features import by_kind
from game.bots.search.hands import copies_held, with_one_more
from game.bots.search.motives import KEENNESS, hand_traits, trait_weights, wants
from game.bots.search.network import model_for
from game.bots.search.options import Options
from game.bots.search.positions import PositionBatch
from game.bots.search.ranges import WHIM, Ranges
from game.bots.search.reading import even_odds
from game.bots.sight import unseen_cards
from game.rules.cards import NO_CARDS, OF_RANK, Cards
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import ONLINE
from game.rules.view import View
from tests.game.bots.positions import TWO_PLAYERS, mover_view, opening_view, state_at, states

MODEL = model_for(ONLINE)


def kinds_of(cards):
    return tuple(sorted(KIND_OF[card] for card in cards))


def by_hand(known, row=0):
    """The chance of each possible hand, by its kinds."""
    copies = copies_held(len(known.kinds), known.size)
    chances = known.chances[known.rows[row]]
    return {
        tuple(np.repeat(known.kinds, copies[:, hand]).tolist()): chances[hand]
        for hand in np.flatnonzero(chances)
    }


def shares(weights):
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


@pytest.mark.parametrize("kinds", [1, 5, 27])
@pytest.mark.parametrize("size", range(4))
def test_a_card_and_a_hand_make_the_hand_that_has_both(kinds, size):
    larger = copies_held(kinds, size + 1)
    for kind, numbers in enumerate(with_one_more(kinds, size)):
        added = larger[:, numbers] - copies_held(kinds, size)
        assert (added == (np.arange(kinds) == kind)[:, None]).all()


@pytest.mark.parametrize("size", range(5))
def test_a_hand_just_dealt_is_any_cards_unseen(size):
    unseen = Cards.parse("AC AH AS 4D 7C 7D 7H 7S TD TH KS")
    expected = shares(Counter(map(kinds_of, combinations(unseen, size))))
    assert by_hand(Ranges.dealt(ints([unseen.mask]), size)) == pytest.approx(expected)


@pytest.mark.parametrize("turn", [32, 35, 36, 39])
def test_a_move_weighs_each_hand_by_its_chance_of_making_it(turn):
    state = state_at(ONLINE, seed=3, turn=turn)
    board, size = state.board, len(state.hands[state.board.mover])
    unseen = unseen_cards(state.view(1 - board.mover))
    position = PositionBatch.of(board, [NO_CARDS] * 2)
    options, odds = Options.of(position, ints([unseen.mask])), even_odds(position)
    weights, kinds = trait_weights(MODEL, options, odds, KEENNESS), options.kinds.tolist()

    joint = {kind: Counter() for kind in kinds}
    for hand in map(Cards.of, combinations(unseen, size)):
        kept = {KIND_OF[card]: hand - Cards.of([card]) for card in hand}
        traits = hand_traits(by_kind(ints(rest.mask for rest in kept.values())))
        wanted = wants(weights[:, [kinds.index(kind) for kind in kept]], traits).diagonal()
        for (kind, rest), chance in zip(kept.items(), wanted / wanted.sum(), strict=True):
            joint[kind][kinds_of(rest)] += chance + WHIM / size

    chances, left = Ranges.dealt(ints([unseen.mask]), size).after(MODEL, options, odds, KEENNESS)
    expected = shares({kind: hands.total() for kind, hands in joint.items()})
    assert (chances / chances.sum()).tolist() == pytest.approx(list(expected.values()), abs=1e-5)
    for row, hands in enumerate(joint.values()):
        assert by_hand(left, row) == pytest.approx(shares(hands), abs=1e-5)


def test_the_forecasts_do_not_depend_on_how_many_hands_are_weighed_at_once(monkeypatch):
    view, effort = mover_view(state_at(ONLINE, seed=1, turn=8)), tree.Effort(400, is_playing=False)
    usual = lines.forecasts(MODEL, view, effort)
    monkeypatch.setattr(ranges, "_AT_ONCE", 1 << 12)
    assert lines.forecasts(MODEL, view, effort) == usual


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_no_move_however_careless_rules_out_the_true_hand(rules):
    for state in states(rules, seed=2):
        view = mover_view(state)
        hands = by_hand(Beliefs.of(MODEL, view).ranges)
        assert kinds_of(state.hands[1 - view.seat]) in hands
        assert sum(hands.values()) == pytest.approx(1, abs=1e-4)


def test_a_card_laid_down_tells_of_its_mate_until_the_mate_is_shown():
    def chance_of_a_seven(board, hand):
        hands = by_hand(Beliefs.of(MODEL, View.of_mover(board, Cards.parse(hand))).ranges)
        sevens = set(kinds_of(Cards.parse("7C 7D")))
        return sum(chance for kinds, chance in hands.items() if sevens & set(kinds))

    opening = opening_view("QC KC TH 9S", "3H 3S 3D 8H").board
    laid = opening.play(Move.parse("4C"))
    taken = laid.play(Move.parse("3H")).play(Move.parse("7H:4C"))
    unrelated = opening.play(Move.parse("5C"))
    assert chance_of_a_seven(laid, "3H 3S 3D 8H") > 1.5 * chance_of_a_seven(
        unrelated, "3H 3S 3D 8H"
    )
    assert chance_of_a_seven(taken, "3S 3D 8H") < chance_of_a_seven(laid, "3H 3S 3D 8H") / 2


def test_ranges_name_the_experts_last_card_better_than_odds_do():
    def surprise(model, state):
        view = mover_view(state)
        weights = (
            Beliefs.of(model, view).odds[0, :, 0] * by_kind(ints([unseen_cards(view).mask]))[:, 0]
        )
        [last] = state.hands[0]
        return -np.log(weights[KIND_OF[last]] / weights.sum())

    gained = []
    for seed in range(12):
        rng = Random(seed)
        state = Round.shuffled(rng)
        while not state.board.is_last_deal:
            if state.board.turn % 8 == 5:
                gained.append(surprise(MODEL._replace(motives=[]), state) - surprise(MODEL, state))
            state = state.play(LEVELS["expert"](mover_view(state), rng))
    assert np.mean(gained) > 0


def test_an_analyst_reads_less_into_a_move_than_a_player_does():
    hand = Cards.parse("3H 3S 3D 8H")
    view = View.of_mover(opening_view("QC KC TH 9S", str(hand)).board.play(Move.parse("4C")), hand)

    def chance_of_a_seven(is_playing):
        search = tree.TreeSearch(MODEL, view.seat, tree.Effort(100, is_playing))
        replies = search.plies(view, [Move.parse("3H")])[1].branches
        return replies.chances[replies.cards & OF_RANK[7].mask != 0].sum()

    assert chance_of_a_seven(is_playing=False) < chance_of_a_seven(is_playing=True)
