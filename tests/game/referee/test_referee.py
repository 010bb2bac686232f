import pytest

from game.referee.models import ScoreSheet
from game.rules.cards import DECK, spell
from tests.pages import soup


def captures(client, **query):
    return soup(client.get("/referee/captures/", query))


def moves(page):
    return {each["data-move"]: int(each["data-sur"]) for each in page.select("[data-move]")}


def messages(page):
    return " ".join(each.text for each in page.select(".message"))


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
        ("۲ " * 3000, "۵", "بلندتر"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_form_is_kept(visitor, table, card, named):
    page = captures(visitor, table=table, card=card)
    assert named in messages(page)
    assert not moves(page)
    assert not page.select("main i")
    assert (page.textarea.text, page.select_one("[name=card]")["value"]) == (table, card)


def counts(*sides):
    return {f"{name}-{side}": n for side, each in enumerate(sides) for name, n in each.items()}


def count(client, *sides, **query):
    return soup(client.get("/referee/count/", {"clubs-0": 0, **counts(*sides), **query}))


def totals(page):
    return [int(cell["data-total"]) for cell in page.select("[data-total]")]


def ranking(page):
    return [each.text for each in page.select(".podium span")]


WORKED = {"clubs": "۸", "aces": 2, "jacks": 2, "ten_of_diamonds": 1, "two_of_clubs": 1, "surs": 1}


def test_the_last_sides_share_fills_itself_in(visitor):
    page = count(visitor, WORKED, {"surs": 2}, rules="online")
    assert totals(page) == [21, 14]
    assert [each.text for each in page.select("[data-remainder]")] == list("۵۲۲۰۰")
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
        ([{"clubs": 5, "surs": 30}], {}, "۲۴"),
        ([{"clubs": 4, "surs": 1}, {"clubs": 4, "surs": 1}], {"players": 3}, "فقط یک نفر"),
        ([{"clubs": "۳٫۵"}], {}, "عدد صحیح"),
    ],
)
def test_impossible_counts_are_named(visitor, sides, query, named):
    page = count(visitor, *sides, **query)
    assert named in messages(page)
    assert not totals(page)


def new_sheet(client, query="", **names):
    return client.post(
        f"/referee/match/{query}", {"player-0": "مریم", "player-1": "<b>", **names}
    ).url


def scores(client, url):
    rows = soup(client.get(url)).select(".ledger tbody tr")
    return [[int(cell["data-score"]) for cell in row.select("[data-score]")] for row in rows]


def test_a_match_runs_to_its_target_with_the_limit_and_corrections_carried_through(visitor):
    url = new_sheet(visitor)
    assert "مریم" in soup(visitor.get(url)).select_one("[data-dealer]").text
    for number in (1, 2, 3):
        for _double_tap in range(2):
            visitor.post(f"{url}{number}/", counts(WORKED))
    page = soup(visitor.get(url))
    assert scores(visitor, url) == [[21, 4], [42, 8], [63, 12]]
    assert "مریم" in page.select_one("[data-match-winner]").text
    assert "<b>" in page.select(".ledger thead th")[1].text

    # Two more surs in round 1 put her on 52 after round 2, so her sur in round 3 no longer counts.
    assert visitor.post(f"{url}1/", counts(WORKED | {"surs": 3})).status_code == 422
    visitor.post(f"{url}1/", counts(WORKED | {"surs": 3}) | {"correcting": 1})
    assert scores(visitor, url) == [[31, 4], [52, 8], [68, 12]]
    visitor.post(f"{url}3/remove/")
    visitor.post(f"{url}3/", counts({"clubs": 3, "surs": 1}, {"surs": 1}))
    assert scores(visitor, url)[-1] == [52, 33]
    assert "<b>" in soup(visitor.get(url)).select_one("[data-dealer]").text


def test_partners_share_a_column(visitor):
    url = new_sheet(visitor, "?players=partners", **{"player-2": "سارا"})
    visitor.post(f"{url}1/", counts(WORKED))
    assert soup(visitor.get(url)).select_one(".ledger thead th").text == "مریم و سارا"


def test_two_players_cannot_share_a_name(visitor):
    assert (
        visitor.post("/referee/match/", {"player-0": "علی", "player-1": "علي"}).status_code == 422
    )
    assert not ScoreSheet.objects.exists()


def test_a_rule_set_has_a_link_and_refuses_partners_with_three(visitor):
    form = {
        "players": 4,
        "partners": "on",
        "surs_cancel": "on",
        "sur_limit": "on",
        "clean_opening": "on",
    }
    assert visitor.get("/rules/", form | {"target": 63}).url == "/rules/home.4.partners.to-63/"
    assert "تا ۶۳" in visitor.get("/rules/home.4.partners.to-63/").text
    assert "چهار بازیکن" in messages(soup(visitor.get("/rules/", form | {"players": 3})))
    assert visitor.get("/rules/chess/").status_code == 404
