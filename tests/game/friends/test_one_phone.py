import pytest

from game.review.sharing import shared_seat
from tests.games import move_form, round_at
from tests.pages import HTMX, downloaded, soup, words


@pytest.fixture
def game(visitor):
    form = {"players": 3, "player-0": "Sara", "player-1": "<i>Ali"}
    return round_at(visitor.post("/play/one-phone/", form).url)


def send(client, game, form):
    return client.post(f"/en/play/{game.id}/", form, headers=HTMX)


def hand(response):
    return {card["value"] for card in soup(response).select(".hand input")}


@pytest.mark.parametrize(
    ("names", "told"),
    [({"player-2": "Mina"}, "more names"), ({"player-0": "ali", "player-1": "Ali"}, "same name")],
)
def test_names_that_do_not_fit_are_refused(visitor, names, told):
    response = visitor.post("/en/play/one-phone/", {"players": 2, **names})
    assert (response.status_code, told in response.text) == (422, True)


def test_a_hand_is_shown_only_when_its_own_turn_is_uncovered(visitor, game):
    assert hand(visitor.get(game.get_absolute_url())) == set()
    move = move_form(game.replay())
    for _twice in range(2):
        covered = send(visitor, game, move)
        assert (covered.status_code, hand(covered)) == (200, set())
        assert words(soup(covered).select_one(".cover p")) == "Pass the phone to <i>Ali"
    assert hand(send(visitor, game, {"uncover": 1, "turn": 0})) == set()
    uncovered = send(visitor, game, {"uncover": 1, "turn": 1})
    assert hand(uncovered) == set(map(str, game.replay().hands[1]))
    assert all("hand" not in each for each in downloaded(visitor)["games"])


def test_the_winner_is_named_and_the_same_people_play_again(visitor, game):
    while not (state := game.replay()).is_over:
        visitor.post(game.get_absolute_url(), move_form(state))
    winner = ["Sara", "<i>Ali", "Player 3"][state.result().ranking[0]]
    ending = soup(visitor.get(f"/en/play/{game.id}/"))
    assert words(ending.select_one(".headline")) == f"{winner} won this round."
    assert "<i>Ali" not in str(ending) + visitor.get(f"/play/{game.id}/review/").text
    for seat, link in enumerate(reviews := ending.select("a[href*='/review/']")):
        shared = soup(visitor.get(link["href"])).select_one("a[href*='/shared/']")["href"]
        assert shared_seat(shared.split("/")[-2]).number == seat
    assert [words(link).split()[-1] for link in reviews] == ["Sara", "<i>Ali", "3"]
    assert len(soup(visitor.get("/play/games/")).select(".rows li")) == 1
    again = soup(visitor.post(f"/en/play/{game.id}/again/", follow=True))
    assert words(again.select_one(".cover p")) == "Pass the phone to <i>Ali"


def test_withdrawing_ends_the_links_of_every_seat(visitor, stranger, game):
    while not (state := game.replay()).is_over:
        visitor.post(game.get_absolute_url(), move_form(state))
    reviews = [f"/play/{game.id}/review/{seat}/" for seat in range(3)]
    links = [soup(visitor.get(each)).select_one("[data-share]")["href"] for each in reviews]
    assert {stranger.get(link).status_code for link in links} == {200}
    visitor.post(reviews[1], {"withdraw": 1})
    assert {stranger.get(link).status_code for link in links} == {404}
