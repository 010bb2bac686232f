import pytest
from django.utils.html import strip_tags

from game.rules import Cards, Move
from game.wording.reading.picked_moves import RefusedPick, read_move, read_taps

HAND, TABLE = Cards.parse("5S 9C QD KH"), Cards.parse("2H 4D 6C KS")
pytestmark = pytest.mark.usefixtures("english")


def taps(text, *, complete):
    return read_taps(text.split(), HAND, TABLE, complete=complete)


@pytest.mark.parametrize("complete", [True, False])
@pytest.mark.parametrize(
    ("tapped", "move"), [("4D 5S 2H", "5S:2H+4D"), ("5S 6C 6C 5S", "5S:6C"), ("QD", "QD")]
)
def test_a_whole_move_is_read_in_any_order(tapped, move, complete):
    assert taps(tapped, complete=complete) == Move.parse(move)


def test_an_only_capture_is_made_only_where_the_program_completes():
    assert taps("9C", complete=True) == Move.parse("9C:2H")
    refused = taps("9C", complete=False)
    assert (refused.move, refused.proposal) == (Move.parse("9C"), None)
    assert "you must take what it can take" in refused.message


def test_one_of_several_captures_is_proposed_and_not_made():
    assert taps("5S", complete=True).proposal == Move.parse("5S:6C")
    assert taps("5S", complete=False).proposal is None


def test_a_wrong_capture_is_never_completed():
    refused = taps("5S 2H", complete=True)
    assert (refused.move, refused.proposal) == (Move.parse("5S:2H"), None)
    assert "It must be exactly 11" in refused.message


@pytest.mark.parametrize(
    ("tapped", "message"),
    [
        ("", "First pick a card from your hand."),
        ("2H", "First pick a card from your hand."),
        ("5S 9C 2H", "Pick one card from your hand."),
        ("5S 6D", "Pick only from the cards that are shown."),
        ("5S <b>", "Pick only from the cards that are shown."),
    ],
)
def test_taps_that_spell_no_move(tapped, message):
    assert taps(tapped, complete=True) == RefusedPick(message)


@pytest.mark.parametrize(
    ("played", "taken", "cause"),
    [
        (["9D"], [], "is not in your hand"),
        (["5S"], ["6D"], "only what lies on the table"),
        (["5S"], ["six"], "the cards that are shown"),
    ],
)
def test_a_stale_page_is_told_which_card_has_gone(played, taken, cause):
    refused = read_move(played, taken, HAND, TABLE, complete=True)
    assert cause in strip_tags(refused.message)
    assert refused.proposal is None
