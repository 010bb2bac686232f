"""What a finished round says of its match, and what the lists say of both."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.rules.record_text import write_record
from game.table.match_sheet import MatchSheet, Sequel
from game.table.models import StoredRound
from tests.friends import Table
from tests.games import move_form, play_again, play_out, start_game
from tests.pages import HTMX, soup, texts, words

NAMES = ["You", "Shirin", "Bahram"]
pytestmark = pytest.mark.usefixtures("english")


def page_of(visitor, game):
    return soup(visitor.get(f"/en/play/{game.id}/"))


def listed(person):
    return texts(soup(person.get("/en/play/games/")), ".rows small + small, .rows .badge")


def finish(visitor, game, scores_before):
    game.scores_before = scores_before
    game.save()
    play_out(visitor, game)


@pytest.fixture
def first(visitor):
    """A match's first round, after which the reader leads."""
    game = start_game(visitor, rules="home", level="beginner")
    play_out(visitor, game)
    StoredRound.objects.update(totals=[14, 6])
    return game


@pytest.mark.parametrize(
    ("scores", "now", "then"),
    [
        ([9, 9, 9], "The match is tied", "The match was tied after round 1"),
        ([9, 5, 5], "You lead the match", "You led after round 1"),
        ([5, 5, 9], "Bahram leads the match", "Bahram led after round 1"),
        ([5, 63, 63], "Shirin and Bahram lead the match", "Shirin and Bahram led after round 1"),
        (
            [63, 5, 63],
            "You share the lead with Bahram",
            "You shared the lead with Bahram after round 1",
        ),
    ],
)
def test_who_leads_among_three(scores, now, then):
    sheet = MatchSheet([scores], 62, NAMES)
    assert (sheet.standing, sheet.is_level_past_the_target) == (now, 63 in scores)
    assert MatchSheet([scores], 62, NAMES, sequel=Sequel("", "", "")).standing == then


def test_partners_on_one_phone_lead_as_two_people():
    sheet = MatchSheet([[9, 5]], 62, ["A and C", "B and D"], is_impersonal=True, has_partners=True)
    assert sheet.standing == "A and C lead the match"


def test_a_lead_is_told_as_now_only_until_another_round_is_counted(visitor, first):
    second = play_again(visitor, first)
    assert texts(page_of(visitor, first), ".headline, .sequel") == ["You lead the match"]
    play_out(visitor, second)
    page = page_of(visitor, first)
    assert texts(page, ".headline, .sequel span") == ["You led after round 1", "The match goes on"]
    assert page.select_one(".sequel a")["href"] == f"/en/play/{second.id}/"
    resigned = visitor.post(page.select_one("a[href$='/resign/']")["href"])
    assert resigned.url == f"/en/play/{second.id}/"


@pytest.mark.parametrize(
    ("scores_before", "news"),
    [
        ([0, 200], "You won the match!"),
        ([200, 0], "You lost the match. Shirin won it."),
        (None, "You resigned the match"),
    ],
)
def test_an_earlier_round_of_an_ended_match_says_how_it_ended(visitor, first, scores_before, news):
    second = play_again(visitor, first)
    if scores_before:
        finish(visitor, second, scores_before)
    else:
        visitor.post(f"{second.get_absolute_url()}resign/")
    page = page_of(visitor, first)
    assert texts(page, ".headline, .sequel span") == ["You led after round 1", news]
    assert texts(page, ".next-step button") == ["Next round"]
    assert not page.select("a[href$='/resign/'], [data-match-winner]")
    assert play_again(visitor, first) == second
    assert texts(page_of(visitor, second), ".headline, .next-step button") == [news, "New match"]


def test_an_earlier_round_of_an_abandoned_match_says_so(db):
    sara, _ali = table = Table.of(2, length="match")
    table.play_out()
    first = table.game
    table.deal_the_next_round(sara)
    table.lose_sight_of("علی", minutes=5)
    table.vote(sara, "end")
    page = page_of(sara, first)
    assert words(page.select_one(".headline")).endswith("after round 1")
    assert texts(page, ".sequel span") == ["The match was ended with no winner."]
    assert listed(sara)[:2] == ["Round 2: not finished", "Ended"]


def test_a_game_that_has_been_followed_does_not_promise_a_new_one(visitor):
    play_out(visitor, game := start_game(visitor, level="beginner"))
    assert texts(page_of(visitor, game), ".next-step button") == ["Play again"]
    play_again(visitor, game)
    assert texts(page_of(visitor, game), ".next-step button") == ["Go to the next game"]


@pytest.mark.parametrize("rules", ["online", "home"])
def test_the_move_that_ends_a_first_round_asks_for_no_later_one(visitor, rules):
    game = start_game(visitor, level="beginner", rules=rules)
    while not (state := game.replay()).is_over:
        with CaptureQueriesContext(connection) as queries:
            visitor.post(game.get_absolute_url(), move_form(state), headers=HTMX)
            asked = [query["sql"] for query in queries]
    assert asked
    assert [sql for sql in asked if 'FROM "table_storedround"' in sql] == []


def test_a_resignation_among_three_is_nobodys_win(db):
    sara, ali, _mina = table = Table.of(3, length="match")
    sara.post(f"{table.url}resign/")
    assert listed(sara) == ["Round 1: not finished", "You resigned"]
    assert listed(ali) == ["Round 1: not finished", "An opponent resigned"]


def test_a_partner_loses_with_whoever_resigns(db):
    sara, ali, mina, _omid = table = Table.of(4, partners="on")
    assert "Partners lose together." in sara.get(f"{table.url}resign/").text
    sara.post(f"{table.url}resign/")
    badges = [texts(soup(each.get("/en/play/games/")), ".rows .bad") for each in (ali, mina)]
    assert badges == [[], ["Your partner resigned"]]


def test_on_one_phone_whoever_resigns_is_asked_for_and_nobody_is_you(visitor):
    names = {"player-0": "Sara", "player-1": "Ali"}
    visitor.post("/play/one-phone/", {"players": 2, "length": "match", **names})
    play_out(visitor, game := StoredRound.objects.get())
    url = f"/en/play/{game.id}/resign/"
    buttons = {words(each): each["value"] for each in soup(visitor.get(url)).select(".danger")}
    assert list(buttons) == ["Sara resigns", "Ali resigns"]
    for _again in range(2):
        page = soup(visitor.post(url, {"seat": buttons["Ali resigns"]}, follow=True))
        assert texts(page, ".headline, .message") == ["Ali resigned the match"]
    assert listed(visitor) == ["Round 1", "Ended"]


def test_a_loaded_round_is_not_called_its_matchs_first(visitor, stranger):
    finish(visitor, game := start_game(visitor, rules="home", level="beginner"), [30, 30])
    stranger.post("/play/load/", {"text": write_record(game.replay(), 0)})
    assert listed(stranger) in (["You won"], ["You lost"])
