from itertools import combinations
from random import Random
from statistics import fmean, stdev

import pytest

from game.coach.luck import deal_luck
from game.review.results import states_of
from game.rules import ONLINE, Cards, Round, Rules
from game.rules.cards import ALL_CARDS, DECK, parse_in_order
from tests.game.review.rounds import random_round


def assert_averages_zero(lucks):
    assert stdev(lucks) > 0.5
    assert abs(fmean(lucks)) < 4 * stdev(lucks) / len(lucks) ** 0.5


def test_the_luck_of_every_possible_last_deal_averages_zero():
    board = states_of(random_round(0))[40].board
    undealt = ALL_CARDS - board.seen
    hands = [Cards.of(four) for four in combinations(undealt, 4)]
    lucks = [deal_luck(board, [hand, undealt - hand], 0) for hand in hands]
    assert stdev(lucks) > 0.5
    assert fmean(lucks) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("rules", [ONLINE, Rules(players=3), Rules(players=4, partners=True)])
def test_luck_averages_zero_over_random_deals(rules):
    starts = [states_of(random_round(seed, rules))[rules.moves_in_a_deal] for seed in range(60)]
    assert_averages_zero([deal_luck(each.board, each.hands, 1) for each in starts])


def test_the_first_deals_luck_averages_zero_with_its_opening_table():
    starts = [Round.shuffled(Random(seed)) for seed in range(30)]
    assert_averages_zero([deal_luck(each.board, each.hands, 0) for each in starts])


def test_four_jacks_are_good_luck_for_their_holder_and_bad_for_the_opponent():
    named = parse_in_order("TD 2C AC KH JC JD JH JS 6H 6S 8H 8S")
    start = Round.deal([*named, *(card for card in DECK if card not in named)])
    holder, opponent = (deal_luck(start.board, start.hands, seat) for seat in (0, 1))
    assert holder > 4 > -4 > opponent
