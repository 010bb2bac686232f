import pytest

from game.bots.sight import sur_cards
from game.rules import HOME, ONLINE, Cards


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
