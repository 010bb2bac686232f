import pytest

from game.table.cut_short import resign
from game.table.models import StoredMatch, StoredRound
from game.table.seats import MovedOn
from tests.games import move_form, play_again, play_out, seat_in, start_game
from tests.pages import HTMX, soup


def results(visitor):
    return [badge.text.strip() for badge in soup(visitor.get("/play/games/")).select("main .badge")]


@pytest.mark.parametrize("address", ["resign/", "discard/"])
def test_resigning_asks_first_loses_the_match_and_can_be_repeated(visitor, address):
    first = start_game(visitor, rules="home")
    play_out(visitor, first)
    second = play_again(visitor, first)
    url = second.get_absolute_url() + address
    assert soup(visitor.get(url)).select("main form[method=post] .danger")
    assert not StoredMatch.objects.get().is_resigned
    for _ in range(2):
        page = soup(visitor.post(url, follow=True))
        assert page.select_one(".headline").text.strip() == "مسابقه را واگذار کردی"
        assert not page.select(".message, .hand")
    assert (StoredRound.objects.count(), seat_in(second).part.place) == (2, 1)
    assert results(visitor) == ["واگذار کردی"]
    assert not soup(visitor.get("/play/")).select("#unfinished")
    rematch = play_again(visitor, second)
    assert (rematch.number, rematch.scores_before) == (1, [0, 0])


def test_no_move_is_stored_after_resigning_even_one_already_on_its_way(visitor):
    game = start_game(visitor)
    on_its_way = seat_in(game)
    resign(seat_in(game))
    with pytest.raises(MovedOn):
        on_its_way.play(on_its_way.view().legal_moves()[0])
    late = visitor.post(game.get_absolute_url(), move_form(game.replay()), headers=HTMX)
    assert (late.status_code, game.moves.count()) == (409, 0)


def test_a_finished_game_keeps_its_result(visitor):
    game = start_game(visitor)
    play_out(visitor, game)
    for action in ("resign/", "help/"):
        refused = visitor.post(game.get_absolute_url() + action, {"tutor": "on"}, follow=True)
        assert soup(refused).select(".message.error")
    assert not seat_in(game).player.tutor
    assert results(visitor) == ["باختی" if seat_in(game).part.place else "بردی"]
