import re
from uuid import uuid4

import pytest
from hypothesis import given

from game.rules import Cards
from game.rules.cards import DECK, parse_in_order, spell
from game.table.layout import has_spare_row, table_places
from game.table.seats import MovedOn
from game.wording.names import card_name
from tests.games import move_form, play_again, play_out, seat_in, start_game
from tests.pages import HTMX, soup
from tests.strategies import played_rounds


def rigged(client, first_cards, **choices):
    game = start_game(client, **choices)
    named = parse_in_order(first_cards)
    game.deck = spell([*named, *(card for card in DECK if card not in named)])
    game.save()
    return game


@pytest.fixture
def game(visitor):
    return rigged(visitor, "6C 2H 4D KS 5S QH 9D 7H")


def post(client, game, **form):
    return client.post(game.get_absolute_url(), {"turn": 0, **form}, headers=HTMX)


def checked(response):
    return {each["value"] for each in soup(response).select("input[checked]")}


@pytest.mark.parametrize("players", [2, 4])
def test_a_round_shows_no_hidden_card_and_ends_with_its_count(visitor, players):
    game = start_game(visitor, players=players)
    while not (state := game.replay()).is_over:
        page = visitor.get(game.get_absolute_url()).text
        hidden = Cards.of(DECK) - state.board.seen - state.hands[0]
        for card in hidden:
            assert f'"{card_name(card)}"' not in page
            assert not re.search(rf'["#]{card}"', page)
        visitor.post(game.get_absolute_url(), move_form(state))
    shown = soup(visitor.get(game.get_absolute_url())).select("[data-total]")
    result = state.result()
    assert [int(cell["data-total"]) for cell in shown] == sorted(result.totals, reverse=True)
    assert seat_in(game).part.place == result.ranking.index(0)


def test_an_illegal_pick_says_why_and_costs_nothing(visitor, game):
    response = post(visitor, game, card="5S", take=["2H"])
    assert response.status_code == 422
    assert "۵ + ۲ = ۷" in soup(response).select_one(".message").text
    assert checked(response) == {"5S", "2H"}
    assert not game.moves.exists()


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"card": "AC"},
        {"card": "zz"},
        {"card": "5S", "take": "\0"},
        {"card": "5S", "take": "6D"},
    ],
)
def test_a_senseless_pick_gets_a_persian_message(visitor, game, form):
    response = post(visitor, game, **form)
    assert response.status_code == 422
    assert re.fullmatch(r"[^A-Za-z]+", soup(response).select_one(".message").text)
    assert not game.moves.exists()


def test_the_program_shows_its_pick_among_several_before_it_is_played(visitor, game):
    proposed = checked(post(visitor, game, card="5S"))
    assert proposed in ({"5S", "6C"}, {"5S", "2H", "4D"})
    assert not game.moves.exists()
    post(visitor, game, card="5S", take=["4D", "2H"])
    assert game.moves.first().move == "5S:2H+4D"


def test_an_only_capture_is_picked_and_played(visitor, game):
    post(visitor, game, card="9D")
    assert game.moves.first().move == "9D:2H"


def test_a_move_sent_twice_counts_once(visitor, game):
    assert [post(visitor, game, card="QH").status_code for _ in range(2)] == [200, 200]
    assert game.moves.count() == 2


def test_of_two_moves_racing_for_a_turn_the_first_stands(game):
    one_tab, another = seat_in(game), seat_in(game)
    first, second = one_tab.view().legal_moves()[:2]
    one_tab.play(first)
    with pytest.raises(MovedOn):
        another.play(second)
    assert game.replay().board.history[0].move == first
    assert game.moves.count() == 2


def test_a_double_tap_starts_one_game(visitor, stranger):
    same = str(uuid4())
    assert start_game(visitor, game=same) == start_game(visitor, game=same)
    assert str(start_game(stranger, game=same).id) != same


def test_someone_elses_game_is_closed(stranger, game):
    url = game.get_absolute_url()
    for response in (
        stranger.get(url),
        post(stranger, game, card="QH"),
        stranger.post(f"{url}again/"),
    ):
        assert response.status_code == 403
        assert "مال خودت است؟" in response.text
    assert not game.moves.exists()


def test_only_unfinished_games_are_offered_to_resume(visitor, stranger, game):
    assert game.get_absolute_url() in visitor.get("/play/").text
    assert game.get_absolute_url() not in stranger.get("/play/").text
    play_out(visitor, game)
    assert not soup(visitor.get("/play/")).select(f"#unfinished [href='{game.get_absolute_url()}']")


def test_play_again_passes_the_deal_on_once(visitor):
    game = start_game(visitor, players=4)
    play_out(visitor, game)
    following = play_again(visitor, game)
    assert play_again(visitor, game) == following
    assert (seat_in(following).number, following.moves.count()) == (3, 3)


def test_the_opening_fills_the_middle_row_and_the_next_card_lies_above_its_middle():
    places = table_places(tuple(Cards.parse("2H 3H 4H 5H KS")), ())
    assert [at for at, card in enumerate(places) if card] == [2, 5, 6, 7, 8]


def test_the_row_nearest_the_hand_is_spare_until_a_tenth_card_comes():
    cards = tuple(Cards.parse("2H 4H 6H 8H TH 2S 4S 6S 8S TS 2C 4C 6C 8C TC"))
    spare = [count for count in range(16) if has_spare_row(table_places(cards[:count], ()))]
    assert spare == list(range(10))


@given(played_rounds())
def test_cards_keep_their_places_when_others_leave(states):
    opening = states[0].board.opening
    before = table_places(opening, ())
    for state in states[1:]:
        places = table_places(opening, state.board.history)
        assert Cards.of(filter(None, places)) == state.board.table | state.board.swept
        if len(places) == len(before):
            assert all(before.index(c) == places.index(c) for c in places if c and c in before)
        before = places
