import pytest

from game.bots import reasons
from game.bots.reasons import LeavesSur, MakesSur, sur_cards, why_good, why_worse
from game.rules.cards import Card, Cards
from game.rules.moves import Move
from game.rules.refusals import IllegalMove
from game.rules.ruleset import HOME, ONLINE
from tests.game.bots.positions import opening_view

RELEASED = """
    ExactMargin ExposesPrize ExposesValue KeepsJack KeepsValue LaysDownValue LeavesFewCaptures
    LeavesLeastSurRisk LeavesMoreCaptures LeavesNoSur LeavesSur LosesLastCapture MakesSur
    MissesClubs MissesClubsRace MissesPoints MissesSetUp MissesSur OnlyMove Reason SearchPrefers
    SetsUpCapture ShieldsValue SpendsJack TakesClubs TakesPoints WinsClubsRace WinsLastCapture
    WorseMargin sur_cards unseen_cards why_good why_worse
"""


def test_every_released_name_is_there():
    assert set(RELEASED.split()) <= set(dir(reasons))


def test_a_kind_that_is_still_given_has_its_released_fields():
    sweep, set_up = Move.parse("JH:9D+9H"), Move.parse("8H")
    spent = reasons.SpendsJack(0, move=sweep)
    assert (spent.card, spent.taken) == (sweep.card, sweep.taken)
    waiting = reasons.SetsUpCapture(Move.parse("JH:8H+9D+9H"), is_open=False, move=set_up)
    assert (waiting.card, waiting.laid) == (sweep.card, set_up.card)


@pytest.mark.parametrize(
    ("table", "rules", "expected"),
    [
        ("3H 4D", ONLINE, "4C 4S"),
        ("3H 4D KS", ONLINE, ""),
        ("9H 4D", ONLINE, ""),
        ("", ONLINE, ""),
        ("QH", ONLINE, "QC"),
        ("JH", ONLINE, "JC"),
        ("JH", HOME, ""),
    ],
)
def test_sur_cards(table, rules, expected):
    unseen = Cards.parse("4C 4S 7H JC QC KC")
    assert sur_cards(Cards.parse(table), unseen, rules) == Cards.parse(expected)


def test_a_card_from_outside_the_hand_has_no_reasons():
    with pytest.raises(IllegalMove):
        why_good(opening_view("KS KH 2H 3D", "KC 2S 9H 4C"), Move(Card.parse("QS")))


def test_a_sur_speaks_for_a_move():
    view = opening_view("AH AD 2C 3C", "4S 9H KD QS")
    cause = why_good(view, Move.parse("4S:AH+AD+2C+3C"))[0]
    assert (type(cause), cause.points) == (MakesSur, 5)


def test_a_sur_left_speaks_against_a_move():
    view = opening_view("KS 2H 2D 3D", "KH 9H QD QS")
    cause = why_worse(view, Move.parse("KH:KS"), Move.parse("QD"))[0]
    assert (type(cause), cause.unseen) == (LeavesSur, Cards.parse("4C 4D 4H 4S"))
