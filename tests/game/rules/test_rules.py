from dataclasses import replace
from random import Random

import pytest

from game.rules import HOME, ONLINE, Card, Cards, Move, NotationError, Rules, RulesError, refusals
from game.rules.cards import DECK, JACKS, KINGS, QUEENS
from game.rules.match import Match
from game.rules.moves import refusal
from game.rules.positions import could_lie_together
from game.rules.ranking import Criterion, Finish, Tie, ties
from game.rules.scoring import Result, SideScore, clubs_winner
from game.rules.shuffling import shuffled_deck
from game.rules.surs import add_sur, sur_earned


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("5S", refusals.MustCapture(Card.parse("5S"))),
        ("5S:2H", refusals.WrongSum(7)),
        ("5S:6C", refusals.NotOnTable(Cards.parse("6C"))),
        ("5S:2H+4D+KS", refusals.FaceInSum(Cards.parse("KS"))),
        ("JS:2H+4D+KS", refusals.JackTakesRoyals(Cards.parse("KS"))),
        ("JS:2H", refusals.JackLeaves(Cards.parse("4D"))),
        ("QS:KS", refusals.WrongRank(Card.parse("QS"), Cards.parse("KS"))),
        ("KH:KS+KD", refusals.OneAtATime(Card.parse("KH"))),
    ],
)
def test_a_refusal_says_why(move, reason):
    assert refusal(Move.parse(move), Cards.parse("2H 4D KS KD")) == reason


@pytest.mark.parametrize(
    "text", ["", "5", "1S", "5S:", ":2H", "5S:2H+", "5S:5S", "5ſ", "۵S", "100D"]
)
def test_malformed_notation_is_refused(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_notation_accepts_ten_and_lower_case():
    assert str(Move.parse("as:10d")) == "AS:TD"


@pytest.mark.parametrize(
    ("move", "rules", "when", "points"),
    [
        ("5S:6H", ONLINE, {"last_deal": True}, 5),
        ("5S:6H", HOME, {"last_deal": True}, 0),
        ("5S:6H", HOME, {"score_before": 49}, 5),
        ("5S:6H", HOME, {"score_before": 50}, 0),
        ("JS:JH", ONLINE, {}, 10),
        ("JS:JH", HOME, {}, 0),
        ("JS:JH", Rules(last_deal_sur=False), {"last_deal": True}, 0),
        ("JS:JH+JD", ONLINE, {}, 0),
    ],
)
def test_switches_decide_what_an_empty_table_earns(move, rules, when, points):
    move = Move.parse(move)
    assert sur_earned(move, move.taken, rules, **when) == points


def test_a_sur_cancels_first_and_keeps_the_rest():
    assert add_sur((0, 5, 0), 2, 10, HOME) == (0, 0, 5)
    assert add_sur((10, 0), 1, 5, HOME) == (5, 0)
    assert add_sur((10, 0), 1, 5, ONLINE) == (10, 5)


@pytest.mark.parametrize(
    ("counts", "side"),
    [([7, 6], 0), ([5, 5, 2, 1], 3), ([4, 1, 4, 4], 1), ([5, 0, 5, 3], 1), ([4, 4, 2, 2], None)],
)
def test_who_gets_the_clubs(counts, side):
    assert clubs_winner(counts) == side


def test_each_tie_break_in_its_turn():
    standings = [Finish(10, 8, 0)] * 3 + [Finish(10, 8, 5), Finish(10, 9, 0)]
    assert ties(standings, last_capturer=2) == [
        Tie(4, 3, Criterion.CARDS),
        Tie(3, 2, Criterion.SURS),
        Tie(2, 0, Criterion.LAST_CAPTURE),
        Tie(0, 1, Criterion.SEAT),
    ]


@pytest.mark.parametrize(
    ("table", "possible"),
    [
        ("5H 6C KS KD", True),
        ("5H 6C KS KD JH", False),
        ("5H 6C 2D 9S QH QD", False),
        ("JH 2C 4D", True),
    ],
)
def test_only_the_opening_four_can_lie_uncaptured(table, possible):
    assert could_lie_together(Cards.parse(table)) is possible


def test_a_clean_opening_has_no_jack_and_no_three_royals():
    rng = Random(1)
    for _ in range(3000):
        deck = shuffled_deck(rng, HOME)
        opening = Cards.of(deck[:4])
        assert sorted(deck) == list(DECK)
        assert not opening & JACKS
        assert max(len(opening & QUEENS), len(opening & KINGS)) < 3
    assert any(Cards.of(shuffled_deck(rng, ONLINE)[:4]) & JACKS for _ in range(20))


@pytest.mark.parametrize(
    "switches",
    [
        {"players": 5},
        {"players": 2.0},
        {"partners": True},
        {"jack_sur": 1},
        {"target": 0},
        {"x": 1},
    ],
)
def test_senseless_switches_are_refused(switches):
    with pytest.raises(RulesError, match=next(iter(switches))):
        Rules.from_switches(switches)


def scored(*totals):
    return Result(tuple(SideScore(Cards(), total, False) for total in totals), None, 0)


def test_a_match_follows_each_player_as_the_deal_passes():
    match = Match(replace(HOME, players=3)).after(scored(15, 5, 0))
    assert (match.dealer, match.scores_before) == (0, [5, 0, 15])
    assert match.after(scored(1, 2, 17)).scores == [32, 6, 2]


def test_a_shared_lead_plays_another_round():
    match = Match(HOME).after(scored(62, 62))
    assert match.winner is None
    assert match.after(scored(11, 9)).winner == 1
    assert Match(HOME).after(scored(61, 20)).winner is None


def test_online_is_one_round():
    match = Match(ONLINE).after(scored(5, 15))
    assert match.winner == 1
    with pytest.raises(RulesError):
        match.after(scored(20, 0))
