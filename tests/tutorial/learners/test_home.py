"""The home page leads to one thing, and the lobby remembers the last table."""

import pytest

from game.table.models import StoredMatch
from tests.friends import Table
from tests.games import play_out, start_game
from tests.lessons import mark_as_read
from tests.pages import soup, words
from tests.puzzles import solve
from tests.questions import answer, sur_question
from tutorial.lessons.course import TO_A_REAL_TABLE
from tutorial.lessons.progress import Course

PLAY = "a new game"


def one_thing(client):
    (button,) = soup(client.get("/")).select(".hero .bright")
    return PLAY if button.has_attr("data-play") else button["href"]


def course_of(client):
    return Course.of(client.get("/").wsgi_request)


def play_form(client):
    form = soup(client.get("/")).select_one(".hero form")
    return form["action"], {field["name"]: field["value"] for field in form("input")}


def ticked(client, query=""):
    fields = soup(client.get(f"/play/{query}")).select("main [checked]")
    return {field["name"]: field.get("value", "on") for field in fields}


def test_a_newcomer_has_the_first_hand_a_game_and_the_rules_and_no_more(visitor):
    offered = soup(visitor.get("/en/")).select("main a, main button")
    assert [(words(each), each.get("href")) for each in offered] == [
        ("Play your first hand", "/en/play/first/"),
        ("Play a bot", None),
        ("The rules on one page", "/en/lessons/at-a-glance/"),
    ]


def test_play_deals_once_for_a_double_tap_and_again_from_a_fresh_page(visitor):
    action, fields = play_form(visitor)
    assert fields.keys() == {"csrfmiddlewaretoken", "game"}
    table = visitor.post(action, fields).url
    assert soup(visitor.get(table)).select("#table .hand input")
    assert (visitor.post(action, fields).url, StoredMatch.objects.count()) == (table, 1)
    assert visitor.post(*play_form(visitor)).url != table


def test_trying_a_puzzle_or_an_exercise_does_not_hide_the_first_hand(visitor, stranger):
    solve(visitor, "/puzzles/daily/")
    answer(stranger, sur_question(), "15")
    assert one_thing(visitor) == one_thing(stranger) == "/play/first/"


def test_someone_who_only_plays_is_led_to_their_game_and_never_to_practice(visitor, stranger):
    game = start_game(visitor, level="beginner")
    assert (one_thing(visitor), one_thing(stranger)) == (game.get_absolute_url(), "/play/first/")
    play_out(visitor, game)
    assert one_thing(visitor) == PLAY
    assert not soup(visitor.get("/")).select("main [href*=puzzles], main [href*=today]")


def test_the_path_comes_before_an_open_game_until_the_rules_are_known(visitor):
    game = start_game(visitor, level="beginner")
    mark_as_read(visitor, "the-game")
    stop = course_of(visitor).resume_at
    assert (one_thing(visitor), words(soup(visitor.get("/")).h1)) == (stop.url, stop.title)
    for slug in TO_A_REAL_TABLE:
        mark_as_read(visitor, slug)
    assert one_thing(visitor) == game.get_absolute_url()
    play_out(visitor, game)
    assert one_thing(visitor) == course_of(visitor).resume_at.url


def test_a_friends_game_comes_before_the_path_only_on_the_readers_turn(db):
    table = Table.of(2)
    for person in table:
        mark_as_read(person, "the-game")
        is_awaited = person is table.mover()
        wanted = table.game.get_absolute_url() if is_awaited else course_of(person).resume_at.url
        assert one_thing(person) == wanted


def test_a_practice_that_was_begun_is_offered_until_it_is_over(visitor):
    visitor.get("/today/?without=lesson")
    answer(visitor, sur_question(), "5")
    assert one_thing(visitor) == "/today/"
    for _each in range(11):
        answer(visitor, sur_question(), "5")
    assert visitor.get(one_thing(visitor)).url == "/today/done/"
    assert one_thing(visitor) == "/play/first/"


@pytest.mark.parametrize(
    "choices",
    [
        {"players": "3", "level": "casual", "rules": "home", "partners": "", "tutor": "on"},
        {"players": "4", "level": "beginner", "rules": "home", "partners": "off", "memory": "on"},
        {"players": "4", "level": "beginner", "rules": "online", "partners": "on"},
    ],
)
def test_the_lobby_keeps_the_last_table(visitor, choices):
    start_game(visitor, level="strong", tutor="on", memory="on")
    start_game(visitor, **choices)
    assert ticked(visitor) == choices


def test_the_rules_of_the_latest_link_replace_those_of_the_last_table(visitor):
    visitor.get("/play/?rules=home.to-63")
    start_game(visitor, rules="home.to-63")
    assert ticked(visitor, "?rules=home.to-64")["rules"] == "home.to-64"
    assert start_game(visitor, **ticked(visitor)).match.rules.target == 64


def test_the_coached_round_is_against_strong_bots_without_help(visitor):
    start_game(visitor, tutor="on")
    assert ticked(visitor, "?coach=1")["level"] == "strong"
    assert "tutor" not in ticked(visitor, "?coach=1")


@pytest.mark.parametrize("lobby", ["/play/", "/play/?coach=1"])
def test_the_lobby_offers_the_no_help_game(visitor, lobby):
    assert soup(visitor.get(lobby)).select(".more a[href='/play/real/']")
