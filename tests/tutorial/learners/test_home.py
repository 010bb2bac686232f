"""The home page leads to one thing, and the lobby remembers the last table."""

import pytest
from django.urls import reverse

from game.table.models import StoredMatch
from tests.games import play_out, recast, start_game
from tests.pages import soup
from tests.puzzles import solve
from tests.questions import answer, sur_question


def ways_on(client):
    return [link["href"] for link in soup(client.get("/")).select(".hero .button, .ways a")]


def ticked(client, query=""):
    fields = soup(client.get(f"/play/{query}")).select("main [checked]")
    return {field["name"]: field.get("value", "on") for field in fields}


def test_the_open_game_comes_before_todays_practice(visitor, stranger):
    newcomers = ways_on(stranger)
    visitor.get("/lessons/scoring/")
    start_game(visitor)
    game = start_game(visitor)
    assert ways_on(visitor)[:2] == [game.get_absolute_url(), "/today/"]
    assert ways_on(stranger) == newcomers


def test_puzzles_and_a_friend_are_one_tap_away_for_everyone(visitor, stranger):
    start_game(visitor)
    for client in (visitor, stranger):
        assert {reverse("puzzles:daily"), reverse("friends:new")} <= set(ways_on(client))


def test_the_first_hand_is_offered_until_a_game_is_played(visitor):
    assert ways_on(visitor)[0] == "/play/first/"
    visitor.get("/lessons/scoring/")
    assert ways_on(visitor)[:2] == ["/today/", "/play/first/"]
    start_game(visitor)
    assert "/play/first/" not in ways_on(visitor)


def test_trying_a_puzzle_or_an_exercise_does_not_hide_the_first_hand(visitor, stranger):
    solve(visitor, "/puzzles/daily/")
    answer(stranger, sur_question(), "15")
    for client in (visitor, stranger):
        assert ways_on(client)[:2] == ["/today/", "/play/first/"]


def test_after_the_first_hand_come_real_cards(visitor):
    game = start_game(visitor)
    recast(StoredMatch.objects.all(), way="first hand", ending="played out")
    game.participations.update(place=0)
    assert ways_on(visitor)[:2] == ["/play/real/", "/play/"]


def test_after_a_finished_game_come_todays_practice_and_a_new_game(visitor):
    play_out(visitor, start_game(visitor, level="beginner"))
    assert ways_on(visitor)[:2] == ["/today/", "/play/"]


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


def test_the_rules_that_a_link_names_replace_those_of_the_last_game(visitor):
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
