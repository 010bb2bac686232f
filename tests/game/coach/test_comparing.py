"""Which reasons are chosen, and the theme that they give."""

import pytest

from game.bots import solver
from game.bots.analysis import analyse
from game.bots.forecast import Reply
from game.bots.parts import Part, Parts
from game.bots.sight import unseen_cards
from game.coach import Theme, likely_move, reasons, reasons_for, theme_of, why_better
from game.coach.causes import surs
from game.coach.prospect import Prospect
from game.rules.board import Board
from game.rules.cards import ACE, OF_RANK, Cards
from game.rules.moves import Move, legal_moves
from game.rules.ruleset import Rules
from game.rules.view import View
from game.wording.coaching import marked_by
from tests.game.bots.positions import last_deal_view, opening_view
from tests.game.coach.claims import Case, passed_over, said
from tests.game.coach.forecasts import forecast

OWN_SURS, THEIR_SURS, CLUBS, CARD_POINTS = Part
SUR_AND_BONUS = (
    "online_0-0_3DKS_A2359TCA5TQDA479H45TJQS-478JQKC4789KD368TJQHA23789S_0-5_1_JD3D_1_2D25KH"
)


def view_after(opening, moves, hand):
    board = Board.start(list(Cards.parse(opening)), Rules())
    for move in moves.split():
        board = board.play(Move.parse(move))
    return View.of_mover(board, Cards.parse(hand))


def compared(view, better, worse, gaps, replies=None):
    better, worse = Move.parse(better), Move.parse(worse)
    analysis = forecast(view, {better: gaps}, replies)
    return why_better(view, analysis, better, worse), theme_of(view, analysis, worse)


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        (THEIR_SURS, "If you take [KS] with [KH], any 4 gives them a sur, and all four are"),
        (CLUBS, "If you sweep with [JS], you win your first club"),
    ],
)
def test_the_same_two_moves_get_the_cause_of_their_largest_part(part, cause):
    view = opening_view("KS 2H 2D 3C", "KH JS 9D QS")
    gaps = dict.fromkeys(Part, 0.2) | {part: 2}
    found, _ = compared(view, "JS:2D+2H+3C", "KH:KS", gaps)
    assert found[0].part is part
    assert said(found).startswith(cause)


def test_a_hint_compares_with_the_likeliest_move_and_names_an_equal():
    view = opening_view("KS 2H 2D 3D", "KH TH QD 5S")
    best, equal = Move.parse("QD"), Move.parse("5S")
    analysis = forecast(view, {best: {THEIR_SURS: 1.5}, equal: {THEIR_SURS: 1.4}})
    found = reasons_for(view, analysis, best)
    assert found[0].move == likely_move(view)
    assert said(found).endswith("Another good move is laying down [5S].")


def test_a_capture_that_is_also_a_sur_is_not_said_to_win_only_its_cards():
    view = view_after("QH 9S 3D 4H", "4S:3D+4H", "2H QS KD KH")
    found, _ = compared(view, "2H:9S", "QS:QH", {CARD_POINTS: 1})
    assert "take [9S] with [2C], and win 2 points and a sur." in said(found)


def test_equal_moves_are_called_equal():
    view = opening_view("5D 6D 9H TH", "QD KD QH KH")
    analysis = forecast(view, {Move.parse("QD"): {CLUBS: 0.1}})
    for move in view.legal_moves():
        assert said(reasons_for(view, analysis, move)).startswith("It makes little difference")


def test_laying_down_the_ten_of_diamonds_tells_of_its_points():
    view = opening_view("KS 2H 2D 3D", "KH TD QD QS")
    found, _ = compared(view, "TD", "KH:KS", {THEIR_SURS: 2})
    assert [reason.is_price for reason in found] == [False, False, True]
    assert "True, they can take [TD] with any ace or jack, and get its 3 points, but" in said(found)
    assert marked_by(found) == Cards.parse("2H 2D 3D")


def test_a_sur_is_told_even_where_the_cards_it_takes_are_worth_more():
    view = opening_view("AH AD 2C 3C", "4S 9H KD QS")
    found, _ = compared(view, "4S:AH+AD+2C+3C", "KD", {OWN_SURS: 5, CARD_POINTS: 6})
    assert said(found).endswith("win 4 points. Also, you make a sur, worth 5 points.")


@pytest.mark.parametrize(
    ("table", "hand", "better", "worse", "part", "theme"),
    [
        ("KS 2H 2D 3D", "KH 9H QD QS", "QD", "KH:KS", THEIR_SURS, Theme.GUARDING),
        ("AH AD 2H 3H", "4S 9H KD QS", "4S:AH+AD+2H+3H", "KD", OWN_SURS, Theme.SETTING_UP),
        ("9D 9H KS QS", "8C 8H 7S 6S", "8H", "8C", CLUBS, Theme.CLUBS),
        ("9D 9H KS QS", "JH 8H 7S 6S", "8H", "JH:9D+9H", CLUBS, Theme.JACKS),
        ("9D 9H KS QS", "TD 8H 7S 6S", "8H", "TD", CARD_POINTS, Theme.PRIZES),
        ("9C 9H KS QS", "2H 8H 7S 6S", "2H:9C", "2H:9H", CLUBS, Theme.CAPTURES),
    ],
)
def test_the_theme_comes_from_the_cause(table, hand, better, worse, part, theme):
    assert compared(opening_view(table, hand), better, worse, {part: 2})[1] is theme


def test_a_table_that_is_safe_only_by_the_count_is_a_matter_of_counting():
    view = view_after("4C 4D 4H 4S", "JH:4C+4D+4H+4S", "7H 8H 9H 6H")
    found, theme = compared(view, "7H", "8H", {THEIR_SURS: 2})
    assert "only 4s could make a sur on that table, and you have seen all four" in said(found)
    assert theme is Theme.COUNTING


def test_a_sur_that_they_passed_up_is_a_matter_of_reading():
    view = view_after("KS QS 2H 5S", "KH:KS QH:QS 8D", "3D 7S 7H")
    better, worse = Move.parse("3D:8D"), Move.parse("7S")
    table, cards = view.board.play(better).table, unseen_cards(view) - OF_RANK[4]
    replies = [
        Reply(
            legal_moves([card], table)[0], Cards.of([card]), 1 / len(cards), Parts(0, 0, 0, 0), None
        )
        for card in cards
    ]
    found, theme = compared(view, "3D:8D", "7S", {OWN_SURS: 1}, {better: replies})
    assert "any 4 makes a sur, but they seem to have none" in said(found)
    assert Case(view, None, found[1], worse).check() is passed_over
    assert theme is Theme.READING


def test_a_last_deal_is_told_from_the_known_hand():
    view = last_deal_view("4D", "2H 9S KD KS", "5C 8H QD QS")
    analysis, played = analyse(view), Move.parse("2H")
    assert said(reasons_for(view, analysis, played)).startswith(
        "If you lay down [2H], they make a sur with [5C]. They hold [5C], [8H], [QD] and [QS], so"
    )
    assert theme_of(view, analysis, played) is Theme.LAST_DEAL


@pytest.mark.parametrize(
    ("table", "hand", "likely"),
    [
        ("TD 5H 9C KS", "AH 6S 2H KH", "AH:TD"),
        ("5H 9D KS QS", "JH 6S 7H 8H", "6S:5H"),
        ("5H 9C AS QS", "JH 7S 7H 8H", "JH:AS+5H+9C"),
        ("9D 9H KS QS", "AH 8C 7H TD", "7H"),
    ],
)
def test_a_person_takes_the_most_or_else_lays_down_the_least(table, hand, likely):
    assert likely_move(opening_view(table, hand)) == Move.parse(likely)


def test_a_sur_does_not_crowd_out_the_bonus_that_a_last_deal_turns_on():
    view = View.parse(SUR_AND_BONUS)
    words = said(reasons_for(view, analyse(view), Move.parse("5H")))
    assert "they take it with [6C] (one club). Then they end with 7 clubs, and the" in words
    assert "you make a sur" in words


def test_the_cost_in_a_last_deal_is_exact():
    view = last_deal_view("4D", "2H 9S KD KS", "5C 8H QD QS")
    margins, played = solver.margins(view), Move.parse("2H")
    words = said(reasons_for(view, analyse(view), played))
    assert words.endswith(f"that costs you {max(margins.values()) - margins[played]} points.")


def test_one_capture_is_not_told_twice():
    view = View.parse(
        "online_0-0_4KDQS_38TKCA2368DA23JH269TKS-459JC7JQD59TQHA45JS_10-0_0_QCQS-7C4D_0_AC9D6H"
    )
    tens = unseen_cards(view) & Cards.parse("TD")
    replies = {Move.parse("AC"): [Reply(Move.parse("TD:AC"), tens, 1, Parts(0, 0, 0, 0), None)]}
    found, _ = compared(view, "9D", "AC", {CARD_POINTS: 2, CLUBS: 1.5}, replies)
    assert isinstance(found[0], reasons.LetsThemBank)
    assert not any(isinstance(reason, reasons.Exposes) for reason in found)


def test_a_capture_made_now_is_not_the_price_of_making_it():
    view = View.parse("online_0-0_KCA6D6H78S_7QCQD4S-23C45D359THA2S_0-0_0_5C6D_1_TC9DKH6S")
    reply = Reply(Move.parse("QH"), Cards.parse("QH"), 1, Parts(0, 0, 0, 0), Move.parse("TC:AD"))
    replies = {Move.parse("KH:KC"): [reply]}
    found, _ = compared(view, "TC:AD", "KH:KC", {OWN_SURS: 2, CLUBS: -0.5}, replies)
    assert not any(isinstance(reason, reasons.SetsUpCapture) for reason in found)


def test_a_reply_that_makes_a_sur_is_not_said_only_to_force_a_risk():
    view = View.parse("online_0-0_QCAH_A3TJC8D2348JH36JS-KC24JDKH_5-5_1_8S-QDQC-3D8S_1_5C5D9H")
    threatened = Prospect(view, forecast(view, {}), Move.parse("9H"))
    safer = Prospect(view, forecast(view, {}), Move.parse("5D"))
    found = [factor.reason for factor in surs.factors(THEIR_SURS, safer, threatened)]
    [cornered] = [reason for reason in found if isinstance(reason, reasons.LeavesNoSafeCard)]
    assert {card.rank for card in threatened.sur_makers} == {ACE}
    assert ACE not in cornered.ranks


def test_a_sur_speaks_for_a_move():
    view = opening_view("AH AD 2C 3C", "4S 9H KD QS")
    cause = reasons_for(view, analyse(view), Move.parse("4S:AH+AD+2C+3C"))[0]
    assert (type(cause), cause.points) == (reasons.MakesSur, 5)


def test_a_sur_left_speaks_against_a_move():
    view = opening_view("KS 2H 2D 3D", "KH 9H QD QS")
    cause = why_better(view, analyse(view), Move.parse("QD"), Move.parse("KH:KS"))[0]
    assert (type(cause), cause.unseen) == (reasons.LeavesSur, Cards.parse("4C 4D 4H 4S"))
