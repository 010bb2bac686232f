import pytest

from game.referee.models import ScoreSheet, SheetRound
from game.rules.tallies import IN_THE_DECK
from tests.game.referee.pages import WORKED, counts, messages, new_sheet, scores, totals
from tests.pages import downloaded, soup

EVEN = {"clubs": 7, "ten_of_diamonds": 1}


def save(client, url, number, *sides, **fields):
    return client.post(f"{url}{number}/", counts(*sides) | fields)


def consent(response):
    return soup(response).select_one("[name=sure]")["value"]


def fingerprint(client, round_url):
    return soup(client.get(round_url)).select_one("details [name=seen]")["value"]


def winner(client, url):
    headline = soup(client.get(url)).select_one("[data-match-winner] bdi")
    return headline and headline.text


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
    visitor.post(f"{url}3/remove/", {"seen": fingerprint(visitor, f"{url}3/")})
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


@pytest.mark.parametrize(
    ("side", "fields", "asked"),
    [
        ({"clubs": "۰"}, {}, "همهٔ خاج‌ها"),
        (dict.fromkeys(IN_THE_DECK, ""), {}, "چیزی نزده‌ای"),
        (
            {"clubs": 5, "aces": 1, "jacks": "", "two_of_clubs": ""},
            {"ten_of_diamonds": 0},
            "سربازها و ۲ خاج",
        ),
        (WORKED | {"surs": 10}, {}, "۱۰ تا سور"),
    ],
)
def test_what_is_unlikely_is_saved_only_after_a_yes(visitor, side, fields, asked):
    url = new_sheet(visitor)
    question = save(visitor, url, 1, side, **fields)
    assert (question.status_code, scores(visitor, url)) == (422, [])
    assert asked in messages(soup(question))
    fields |= {"sure": consent(question)}
    assert save(visitor, url, 1, WORKED | {"surs": 9}, **fields).status_code == 422
    assert save(visitor, url, 1, side, **fields).url == url
    assert len(scores(visitor, url)) == 1


def test_a_yes_replaces_only_the_round_that_was_shown(visitor):
    url = new_sheet(visitor)
    save(visitor, url, 1, WORKED)
    question = save(visitor, url, 1, EVEN)
    assert "۲۱ امتیاز برای مریم" in messages(soup(question))
    assert soup(question).select_one("[formaction]")["formaction"] == f"{url}2/"

    save(visitor, url, 1, WORKED | {"surs": 0}, correcting=1)
    assert "قبلاً این بود: ۲۱ امتیاز برای مریم" in messages(soup(visitor.get(url)))
    again = save(visitor, url, 1, EVEN, sure=consent(question))
    assert scores(visitor, url) == [[16, 4]]
    save(visitor, url, 1, EVEN, sure=consent(again))
    assert scores(visitor, url) == [[10, 10]]


def test_a_round_is_removed_only_as_it_was_seen(visitor):
    url = new_sheet(visitor)
    save(visitor, url, 1, WORKED)
    seen = fingerprint(visitor, f"{url}1/")
    visitor.post(f"{url}1/remove/")
    assert scores(visitor, url) == [[21, 4]]
    visitor.post(f"{url}1/remove/", {"seen": seen})
    assert scores(visitor, url) == []
    save(visitor, url, 1, EVEN)
    assert "دست نزدیم" in messages(
        soup(visitor.post(f"{url}1/remove/", {"seen": seen}, follow=True))
    )
    assert scores(visitor, url) == [[10, 10]]


def test_round_2_sent_after_round_1_was_removed_is_kept_and_offered_as_round_1(visitor):
    url = new_sheet(visitor)
    response = save(visitor, url, 2, WORKED)
    form = soup(response).select_one("main form")
    assert (response.status_code, form["action"]) == (409, f"{url}1/")
    assert form.select_one("[name=clubs-0][checked]")["value"] == "8"
    assert not SheetRound.objects.exists()


def test_a_sheet_that_lacks_a_round_opens_and_goes_on(visitor):
    url = new_sheet(visitor)
    save(visitor, url, 1, WORKED)
    SheetRound.objects.update(number=2)
    assert scores(visitor, url) == [[21, 4]]
    save(visitor, url, 2, EVEN)
    assert scores(visitor, url) == [[21, 4], [31, 14]]


def test_a_shared_lead_past_the_target_says_why_play_goes_on(visitor):
    url = new_sheet(visitor)
    for number in range(1, 8):
        assert not soup(visitor.get(url)).select("[data-shared-lead]")
        save(visitor, url, number, EVEN)
    assert (scores(visitor, url)[-1], winner(visitor, url)) == ([70, 70], None)
    assert "به ۶۲ رسیده‌اند" in soup(visitor.get(url)).select_one("[data-shared-lead]").text


def test_the_round_that_decides_is_the_one_marked_and_shown(visitor):
    url = new_sheet(visitor)
    for number, side in enumerate([WORKED, EVEN, WORKED, EVEN], start=1):
        save(visitor, url, number, side)
    save(visitor, url, 2, WORKED, correcting=1)
    page = soup(visitor.get(url))
    assert page.select_one(".ledger .total a")["href"] == f"{url}3/"
    assert totals(page) == [21, 4]


def test_one_round_rules_name_a_winner_and_ask_to_break_a_tie(visitor):
    url = new_sheet(visitor, "?rules=online")
    save(visitor, url, 1, WORKED)
    assert winner(visitor, url) == "مریم"
    save(visitor, url, 2, EVEN)
    assert winner(visitor, url) is None
    seen = {"seen": soup(visitor.get(url)).select_one("[name=seen]")["value"]}
    assert visitor.post(f"{url}2/tie/", seen | {"cards-0": 60}).status_code == 422
    visitor.post(f"{url}2/tie/", seen | {"cards-0": 25})
    assert winner(visitor, url) == "<b>"
    assert downloaded(visitor)["score_sheets"][0]["tie_breaks"] == {"2": {"cards-0": 25}}
    save(visitor, url, 2, EVEN | {"clubs": 8}, correcting=1)
    assert winner(visitor, url) is None


def test_the_earlier_seat_is_counted_from_the_dealers_right(visitor):
    url = new_sheet(visitor, "?rules=online.3", **{"player-1": "علی", "player-2": "سارا"})
    level = [{"clubs": 6, "aces": 4, "jacks": 4}, {"clubs": 7, "ten_of_diamonds": 1}]
    level[0] |= {"two_of_clubs": 1}
    save(visitor, url, 1, *level)
    seen = soup(visitor.get(url)).select_one("[name=seen]")["value"]
    visitor.post(f"{url}1/tie/", {"seen": seen, "cards-0": 22, "cards-1": 22, "last": 2})
    assert winner(visitor, url) == "علی"
    assert "به ترتیب علی، سارا و مریم" in soup(visitor.get(url)).select_one(".lead").text


def test_a_new_match_keeps_the_players_and_the_rules(visitor):
    url = new_sheet(
        visitor, "?rules=home.4.partners.to-63", **{"player-2": "علی", "player-3": "سارا"}
    )
    visitor.get("/referee/?rules=online")
    form = soup(visitor.get(f"{url}again/")).select_one("main form")
    fields = form.select("[type=text], [checked]")
    visitor.post(form["action"], {each["name"]: each["value"] for each in fields})
    first, second = ScoreSheet.objects.values("players", "rules")
    assert first == second


def test_names_and_rules_can_be_corrected_but_not_the_seating_of_counted_rounds(visitor):
    url = new_sheet(visitor)
    visitor.post(f"{url}players/", {"players": 3})
    assert len(ScoreSheet.objects.get().players) == 3
    visitor.post(f"{url}players/", {"players": 2})
    save(visitor, url, 1, WORKED, {"surs": 1})
    visitor.post(f"{url}players/", {"players": 4, "player-0": "نرگس", "player-1": "علي"})
    assert (ScoreSheet.objects.get().players, scores(visitor, url)) == (["نرگس", "علي"], [[16, 4]])
    assert visitor.post(f"{url}rules/", {"players": 4, "target": 63}).url == url
    assert scores(visitor, url) == [[21, 9]]


def test_every_sheet_can_be_reached(visitor):
    made = {new_sheet(visitor) for _ in range(21)}
    pages = [soup(visitor.get("/referee/", {"page": number})) for number in (1, 2)]
    assert pages[0].select("[href='?page=2']")
    assert {link["href"] for page in pages for link in page.select(".rows a")} == made


def test_a_signed_out_visitor_is_asked_to_sign_in_and_not_told_whose_a_sheet_is(visitor, stranger):
    url = f"/en{new_sheet(visitor)}"
    page = soup(stranger.get(url)).main
    assert (page.h1.text, "someone else" in page.text) == ("Is this yours?", False)
    assert page.select_one(".button")["href"].startswith("/en/account/sign-in/?next=")
    stranger.post("/account/sign-up/", {"name": "Sara", "password": "a long password"})
    assert "someone else's" in soup(stranger.get(url)).main.text


def test_a_score_is_never_read_as_part_of_a_name(visitor):
    url = new_sheet(visitor, **{"player-0": "", "player-1": ""})
    save(visitor, url, 1, WORKED)
    said = soup(visitor.get(f"{url}1/")).select_one("[data-saved]").text
    assert "۲۱ امتیاز برای بازیکن ۱ و ۴ امتیاز برای بازیکن ۲" in said


def set_jack_sur(client, url, is_on):
    client.post(f"{url}rules/", {"players": 2, **({"jack_sur": "on"} if is_on else {})})


@pytest.mark.parametrize("sent_while_on", [False, True], ids=["off", "on again meanwhile"])
def test_a_correction_keeps_a_jack_sur_that_its_page_did_not_ask_about(visitor, sent_while_on):
    url = new_sheet(visitor, "?rules=online")
    visitor.post(f"{url}1/", counts(WORKED | {"jack_surs": 1}))
    assert scores(visitor, url) == [[31, 4]]
    set_jack_sur(visitor, url, sent_while_on)
    visitor.post(f"{url}1/", counts(WORKED | {"aces": 3}) | {"correcting": 1})
    set_jack_sur(visitor, url, True)
    assert scores(visitor, url) == [[32, 3]]


def test_a_jack_sur_that_does_not_count_is_shown_and_can_be_corrected(visitor):
    url = new_sheet(visitor, "?rules=online")
    visitor.post(f"{url}1/", counts(WORKED | {"jack_surs": 1}))
    set_jack_sur(visitor, url, False)
    assert soup(visitor.get(f"{url}1/")).select_one("[name=jack_surs-0][checked]")["value"] == "1"
    assert not soup(visitor.get(f"{url}2/")).select("[name=jack_surs-0]")
    one_jack = counts(WORKED | {"jacks": 1}) | {"correcting": 1}
    assert "two jacks" in messages(soup(visitor.post(f"/en{url}1/", one_jack)))
    visitor.post(f"{url}1/", one_jack | {"jack_surs-0": 0})
    set_jack_sur(visitor, url, True)
    assert scores(visitor, url) == [[20, 5]]
