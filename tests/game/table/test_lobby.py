from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.rules import HOME, ONLINE
from game.table.dealing import Setup
from game.table.models import StoredMatch
from tests.games import play_out, round_at, seat_in, start_game
from tests.pages import soup, texts


def one_tap(client, game=None):
    return round_at(client.post("/play/", {"game": game or uuid4()}).url)


def setup_of(game):
    return Setup.of(seat_in(game).part)


def test_one_tap_seats_a_newcomer_opposite_the_beginner(visitor):
    assert setup_of(one_tap(visitor)) == Setup(ONLINE, "beginner")
    assert "rules" not in visitor.cookies


def test_one_tap_repeats_the_last_setup_once(visitor):
    last = start_game(visitor, players=4, partners="on", level="strong", memory="on")
    form_id = uuid4()
    game = one_tap(visitor, form_id)
    assert game != last
    assert setup_of(game) == setup_of(last)
    assert one_tap(visitor, form_id) == game


def test_the_readers_own_rules_win_over_those_of_the_last_game(visitor):
    start_game(visitor, players=4, rules="online")
    visitor.cookies["rules"] = "home"
    assert one_tap(visitor).match.rules == replace(HOME, players=4, partners=True)


@pytest.mark.parametrize("address", ["/play/", "/play/friend/", "/play/one-phone/"])
def test_every_way_of_playing_starts_with_the_readers_own_rules(visitor, address):
    visitor.cookies["rules"] = "home"
    assert soup(visitor.get(address)).select_one("[name=rules][checked]")["value"] == "home"
    visitor.post(address, {"game": uuid4()})
    assert StoredMatch.objects.get().rules == HOME


@pytest.mark.parametrize("address", ["/play/", "/play/friend/", "/play/one-phone/"])
def test_rules_that_are_chosen_for_a_game_become_the_readers_own(visitor, address):
    for code in ("home", "online"):
        visitor.post(address, {"players": 3, "level": "casual", "rules": code})
        assert visitor.cookies["rules"].value == code


def test_the_lobby_shows_each_character_with_the_readers_record(visitor, stranger):
    games = [start_game(visitor, level="beginner") for _round in range(3)]
    for game in games[:2]:
        play_out(visitor, game)
    won = sum(seat_in(game).part.place == 0 for game in games[:2])
    visitor.post(f"{start_game(visitor, level='strong').get_absolute_url()}resign/")
    play_out(stranger, start_game(stranger, level="casual"))
    assert texts(soup(visitor.get("/en/play/")), ".opponents label") == [
        f"Shirin Beginner bot You won {won} of 2",
        "Bahram Casual bot",
        "Kaveh Strong bot You won 0 of 1",
        "Pari Expert bot",
    ]


def test_the_lobby_and_the_list_ask_no_more_for_more_games(visitor):
    counts = []
    play_out(visitor, start_game(visitor))
    # The first page after a round also tells a guest how to keep their progress.
    visitor.get("/play/")
    for level in ("beginner", "casual", "beginner"):
        play_out(visitor, start_game(visitor, level=level))
        start_game(visitor, level=level)
        with CaptureQueriesContext(connection) as queries:
            visitor.get("/play/")
            visitor.get("/play/games/")
            counts.append(len(queries))
    assert len(set(counts)) == 1
