import json
from pathlib import Path

import pytest
from django.utils import translation

from game.referee.keypad import after_key
from game.rules.cards import DECK, RANK_LETTERS, RANKS, Suit, spell
from game.wording.names import rank_name, suit_name
from game.wording.reading.typed_cards import TypedCard, read_cards, read_played_card, write_cards
from tests.game.referee.pages import messages
from tests.pages import soup

#: Model-written.
TYPED = (Path(__file__).parent / "typed-cards.jsonl").read_text("utf-8").splitlines()


def captures(client, **query):
    return soup(client.get("/referee/captures/", query))


def moves(page):
    return {each["data-move"]: int(each["data-sur"]) for each in page.select("[data-move]")}


def test_every_move_is_listed_with_its_cards_in_the_order_given(visitor):
    page = captures(visitor, table="۴ خشت، شیش خاج و ۲ دل", card="پنج پیک")
    assert moves(page) == {"5S:6C": 0, "5S:4D+2H": 0}
    understood = [card["aria-label"] for card in page.select("[data-understood] .card")]
    assert understood == ["۴ خشت", "۶ خاج", "۲ دل", "۵ پیک"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"table": "2 4", "card": "5"}, {"5C:2C+4C": 5}),
        ({"table": "2 2c", "card": "9"}, {"9C:2D": 0, "9C:2C": 0}),
        ({"table": "6h", "card": "5s", "last_deal": "1"}, {"5S:6H": 0}),
        ({"table": "6h", "card": "5s", "last_deal": "1", "rules": "online"}, {"5S:6H": 5}),
        ({"table": "jh", "card": "js"}, {"JS:JH": 0}),
        ({"table": "", "card": "ks"}, {"KS": 0}),
        ({"table": "۶", "tap-table": "دل", "tap-card": "۵"}, {"5C:6H": 5}),
    ],
)
def test_captures_start_from_home_rules(visitor, query, expected):
    assert moves(captures(visitor, **query)) == expected


def test_a_change_of_rules_is_remembered(visitor):
    visitor.get("/rules/home/", {"players": 2, "jack_sur": "on", "for": "referee"}, follow=True)
    page = captures(visitor, table="jh", card="js")
    assert moves(page) == {"JS:JH": 10}
    assert "قانون دلخواه" in page.select_one("[data-rules]").text


def test_the_largest_table_is_drawn_once_a_pattern(visitor):
    page = captures(visitor, table=spell(DECK[1:]), card="AC")
    assert (len(moves(page)), len(page.select(".pattern"))) == (1059, 30)
    assert len(page.select(".pattern .card")) < 150


@pytest.mark.parametrize(
    ("table", "card", "named"),
    [
        ("۵ پیک <i>جوکر</i>", "۶", "جوکر"),
        ("۵ پیک، 5s", "۶", "۵ پیک"),
        ("۵ پیک", "5♠", "۵ پیک"),
        ("شاه شاه شاه شاه", "شاه", "شاه"),
        ("۲", "۵ ۶", "۵ و ۶"),
        ("خشت ۱۰، خاج", "آس", "کدام کارتِ خاج"),
        ("۲ " * 3000, "۵", "طولانی"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_form_is_kept(visitor, table, card, named):
    page = captures(visitor, table=table, card=card)
    assert named in messages(page)
    assert not moves(page)
    assert not page.select("main i")
    assert (page.textarea.text, page.select_one("[name=card]")["value"]) == (table, card)


def typed_cards(spelling):
    suits = {suit.letter: suit for suit in Suit}
    return [TypedCard(RANK_LETTERS.index(e[0]) + 1, suits.get(e[1:])) for e in spelling.split()]


def ranks_taken(page):
    taken = (move.partition(":")[2] for move in moves(page))
    ranks = ([card[:1] for card in each.split("+")] for each in taken)
    return sorted("+".join(sorted(each, key=RANK_LETTERS.index)) or "stays" for each in ranks)


@pytest.mark.parametrize("case", [*map(json.loads, TYPED)], ids=lambda case: case["reads"])
def test_a_table_in_ones_own_words_gets_its_ruling(visitor, case):
    page = captures(visitor, table=case["table"], card=case["card"])
    meant = typed_cards(case["reads"])
    if choices := page.select("[data-reading]"):
        assert case.get("may_ask")
        assert not moves(page)
        offered = (soup(visitor.get(choice["href"])) for choice in choices)
        (page,) = (each for each in offered if each.textarea.text == write_cards(meant))
    assert read_cards(page.textarea.text).possible == [meant]
    assert ranks_taken(page) == sorted(case["takes"])
    assert len(page.select("[data-understood] .cards .card")) == len(meant)


def test_the_analysis_board_is_handed_the_cards_that_were_ruled_on(visitor):
    page = captures(visitor, table="a king and a 7", card="I have a 4")
    board = soup(visitor.get(page.select_one("#ruling .minor a")["href"]))
    assert not board.select("#ruling .message, [data-reading]")
    assert [each.text for each in board.select("textarea")] == ["۴", "a king and a 7"]


def test_two_readings_get_no_ruling_until_one_is_chosen(visitor):
    page = captures(visitor, table="دو شاه", card="شاه", rules="online", last_deal="1")
    assert not moves(page)
    two_and_king, two_kings = (soup(visitor.get(a["href"])) for a in page.select("[data-reading]"))
    assert (ranks_taken(two_and_king), ranks_taken(two_kings)) == (["K"], ["K", "K"])
    assert two_kings.select("[name=last_deal][checked]")
    assert two_kings.select_one("[name=rules]")["value"] == "online"


@pytest.mark.parametrize(
    ("query", "is_mentioned"),
    [({}, True), ({"rules": "online"}, False), ({"last_deal": 1}, False), ({"card": 4}, False)],
)
def test_the_sur_limit_is_mentioned_where_it_would_change_the_ruling(visitor, query, is_mentioned):
    page = captures(visitor, **{"table": "6", "card": "5"} | query)
    assert ("با ۵۰ امتیاز" in page.select_one(".pattern").text) is is_mentioned


@pytest.mark.parametrize("language", ["fa", "en"])
@pytest.mark.parametrize("order", [1, -1], ids=["rank first", "suit first"])
@pytest.mark.parametrize("then", [1, -1], ids=["then rank first", "then suit first"])
def test_what_the_keypad_writes_has_one_reading(language, order, then):
    with translation.override(language):
        keys = {
            TypedCard(rank, suit): [rank_name(rank), *([] if suit is None else [suit_name(suit)])]
            for rank in RANKS
            for suit in (None, Suit(rank % len(Suit)))
        }
        for first in keys:
            assert read_played_card(rank_name(first.rank)).possible == [[TypedCard(first.rank)]]
            for second in keys:
                # A rank, a suit and a rank are the same taps in either order, and the rank leads.
                if then < 0 and first.suit is None:
                    continue
                text = ""
                for key in keys[first][::order] + keys[second][::then]:
                    text = after_key(text, key)
                reading = read_cards(text)
                assert (reading.possible, reading.unreadable) == ([[first, second]], []), text


@pytest.mark.parametrize(
    ("text", "key", "expected"),
    [
        ("۶، شاه، ۹", "", "۶، شاه"),
        ("۶ دل", "", "۶"),
        ("۶ دل", "پیک", "۶ دل، پیک"),
        ("۶، ", "۵", "۶، ۵"),
        ("", "دل", "دل"),
        ("دل", "پیک", "پیک"),
        ("دل", "۶", "دل ۶"),
        ("دل ۶", "پیک", "دل ۶، پیک"),
        ("دل ۶، پیک", "خاج", "دل ۶، خاج"),
        ("دل ۶، پیک", "", "دل ۶"),
        ("", "", ""),
    ],
)
def test_a_key_changes_only_the_end_of_the_table(text, key, expected):
    assert after_key(text, key) == expected
