from random import Random

import pytest

from game.rules import HOME, ONLINE, Rules
from game.rules.tallies import count_round, impossibilities
from tests.game.referee.pages import WORKED, counts, messages, totals
from tests.game.referee.real_rounds import played_round, tallies_of
from tests.pages import soup


def count(client, *sides, **query):
    return soup(client.get("/referee/count/", counts(*sides) | query))


def ranking(page):
    return [each.text for each in page.select(".podium span")]


def test_the_last_sides_share_fills_itself_in(visitor):
    page = count(visitor, WORKED, {"surs": 2}, rules="online")
    assert totals(page) == [21, 14]
    assert [each.text for each in page.select("[data-remainder]")] == list("۵۲۲")
    assert not page.select("[name^=cards-], [name=last]")


def test_home_rules_cancel_surs_and_ask_for_no_jack_sur(visitor):
    page = count(visitor, WORKED, {"surs": 2})
    assert totals(page) == [16, 9]
    assert not page.select("[name^=jack_surs]")


def test_a_tie_asks_for_cards_and_only_then_for_the_last_capture(visitor):
    tied = {"clubs": 7, "ten_of_diamonds": 1}
    asked = count(visitor, tied)
    assert totals(asked) == [10, 10]
    assert (ranking(asked), len(asked.select("[name^=cards-]")), asked.select("[name=last]")) == (
        [],
        1,
        [],
    )
    assert ranking(count(visitor, tied | {"cards": 25})) == ["بازیکن ۲", "بازیکن ۱"]
    level = count(visitor, tied | {"cards": 26})
    assert (ranking(level), len(level.select("[name=last]"))) == ([], 2)
    assert ranking(count(visitor, tied | {"cards": 26}, last=1)) == ["بازیکن ۲", "بازیکن ۱"]
    assert "۵۲" in messages(count(visitor, tied | {"cards": 60}))


@pytest.mark.parametrize(
    ("sides", "query", "named"),
    [
        ([{"clubs": 14}], {}, "تعداد خاج: ۱۴"),
        ([{"clubs": 5, "aces": 3}, {"clubs": 5, "aces": 2}], {"players": 3}, "آس‌ها: ۵"),
        ([{"two_of_clubs": 1}], {}, "کم است"),
        ([{"clubs": 12}], {}, "این‌همه خاج"),
        ([{"clubs": 5, "jacks": 1, "jack_surs": 1}], {"rules": "online"}, "دو سرباز"),
        ([{"clubs": 5, "surs": 30}], {}, "جا نمی‌شود"),
        ([{"clubs": 0, "surs": 20}], {}, "کارت کم می‌آید"),
        ([{"aces": 2}, {"aces": 2}], {"players": 3}, "این‌همه خاج"),
        (
            [{"aces": 2}, {"aces": 2}, {"clubs": 6, "jacks": 2}],
            {"players": 4},
            "یکی از آس‌ها",
        ),
        ([{"clubs": 4, "surs": 1}, {"clubs": 4, "surs": 1}], {"players": 3}, "فقط یک نفر"),
        ([{"clubs": "۳٫۵"}], {}, "یک عدد بنویس"),
    ],
)
def test_impossible_counts_are_named(visitor, sides, query, named):
    page = count(visitor, *sides, **query)
    assert named in messages(page)
    assert not totals(page)


def test_a_single_card_may_name_its_side(visitor):
    sides = [{"clubs": 6, "aces": 2, "jacks": 2}, {"clubs": 4, "aces": 1, "jacks": 1}]
    page = count(visitor, *sides, players=3, ten_of_diamonds=1, two_of_clubs=2)
    assert totals(page) == [11, 5, 4]
    assert [each["value"] for each in page.select(".holders [checked]")] == ["1", "2"]


@pytest.mark.parametrize("rules", [ONLINE, HOME, Rules(players=3), Rules(players=4)], ids=str)
def test_no_real_round_is_refused_or_miscounted(rules):
    for seed in range(15):
        state = played_round(Random(seed), rules, "beginner")
        tallies = tallies_of(state)
        assert impossibilities(tallies, rules) == []
        assert [each.score.total for each in count_round(tallies, rules)] == state.result().totals
