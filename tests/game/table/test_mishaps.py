"""Lost replies, other tabs, and deletions in the middle of a request."""

from uuid import uuid4

import pytest
from django.contrib.auth import get_user_model

from game.serving import limits
from game.table import personal_data, seats
from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound
from tests.game.table.test_table import post, rigged
from tests.games import move_form, play_out, seat_in, start_game
from tests.pages import HTMX, soup

NOT_PLAYED = "حساب نشد"


@pytest.fixture
def game(visitor):
    return rigged(visitor, "6C 2H 4D KS 5S QH 9D 7H")


@pytest.fixture
def while_bots_think(monkeypatch):
    def arrange(happening):
        def after_bots(*arguments):
            monkeypatch.undo()
            happening()
            return seats.after_bots(*arguments)

        monkeypatch.setattr(seats, "after_bots", after_bots)

    return arrange


def test_a_repeated_move_is_acted_out_again_and_uses_no_allowance(visitor, game, monkeypatch):
    first = soup(post(visitor, game, card="9D", undos=0))
    monkeypatch.setattr(limits, "MOVES", limits.Rate("moves", 0))
    again = soup(post(visitor, game, card="9D", undos=0))
    assert again.select_one(".motions") == first.select_one(".motions") is not None
    assert not again.select(".message")
    assert visitor.post(game.get_absolute_url(), {"turn": 0, "card": "9D"}).status_code == 302
    assert game.moves.count() == 2


def test_the_last_move_repeated_shows_the_ending(visitor, game):
    play_out(visitor, game)
    seat = seat_in(game)
    form = move_form(seat.state_at(46), seat.state.board.history[46].move)
    page = soup(post(visitor, game, **form))
    assert page.select(".ending")
    assert not page.select(".message")


@pytest.mark.parametrize(("other_tab", "status"), [("QH", 200), ("9D", 409)])
def test_a_move_that_loses_a_race_says_so_unless_it_was_the_same(
    visitor, game, while_bots_think, other_tab, status
):
    while_bots_think(lambda: post(visitor, game, card=other_tab))
    response = post(visitor, game, card="QH")
    assert (response.status_code, NOT_PLAYED in response.text) == (status, status == 409)
    assert (game.moves.count(), game.moves.first().move[:2]) == (2, other_tab)


def test_a_late_copy_does_nothing_when_its_turn_comes_round_again(visitor, game):
    move, undo = {"card": "QH", "undos": 0}, {"undo": 1, "turn": 2, "undos": 0}
    post(visitor, game, **move)
    assert soup(post(visitor, game, **undo)).select_one("[name=undos]")["value"] == "1"
    assert post(visitor, game, **undo).status_code == 200
    assert (post(visitor, game, **move).status_code, game.moves.count()) == (409, 0)
    post(visitor, game, card="9D", undos=1)
    assert (post(visitor, game, **undo).status_code, game.moves.count()) == (409, 2)


def test_a_repeated_hint_is_the_same_and_a_late_one_marks_nothing(visitor, game):
    other = start_game(visitor)
    first, again = (soup(post(visitor, other, hint="move")) for _ in range(2))
    assert first.select_one(".message.calm").text == again.select_one(".message.calm").text
    post(visitor, game, card="QH")
    late = post(visitor, game, hint="idea")
    assert (late.status_code, NOT_PLAYED in late.text) == (409, False)
    assert not seat_in(game).part.helped


def test_a_start_form_sent_again_honours_other_help_and_counts_once(visitor):
    same = uuid4()
    plain, helped, again = (
        start_game(visitor, game=same, **extra) for extra in ({}, {"tutor": "on"}, {"tutor": "on"})
    )
    assert (seat_in(plain).player.tutor, seat_in(helped).player.tutor) == (False, True)
    assert (again, StoredMatch.objects.count()) == (helped, 2)


def test_a_repeated_start_is_not_refused_for_the_room_that_it_took(visitor, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNFINISHED_GAMES", 1)
    same = uuid4()
    assert start_game(visitor, game=same) == start_game(visitor, game=same)


@pytest.mark.parametrize(("deleted", "status"), [("round", 404), ("learner", 409)])
def test_a_deletion_during_a_move_is_no_success(visitor, game, while_bots_think, deleted, status):
    deletions = {"round": game.match.delete, "learner": get_user_model().objects.all().delete}
    while_bots_think(deletions[deleted])
    assert post(visitor, game, card="QH").status_code == status
    assert not any(each.objects.exists() for each in (StoredMatch, Player, StoredRound, StoredMove))


def test_every_change_raises_the_version(visitor, game):
    post(visitor, game, card="QH")
    post(visitor, game, card="9D")
    post(visitor, game, undo=1, turn=2)
    visitor.post(f"{game.get_absolute_url()}help/", {"memory": "on"})
    assert StoredMatch.objects.get().version == 3


def test_a_match_stays_until_its_last_person_is_deleted(visitor, game):
    host, friend = get_user_model().objects.get(), get_user_model().objects.create()
    game.match.players.filter(first_seat=0).update(name="سارا")
    game.match.players.filter(first_seat=1).update(state="person", learner=friend, level=None)
    Participation.objects.create(round=game, player=friend.players.get())
    host.delete()
    assert list(Player.objects.order_by("first_seat").values_list("state", "name")) == [
        ("gone", None),
        ("person", None),
    ]
    assert [each["seat"] for each in personal_data.export(friend.pk)["games"]] == [1]
    friend.delete()
    assert not StoredMatch.objects.exists()


def test_the_story_comes_only_when_it_is_asked_for(visitor, game):
    assert not soup(post(visitor, game, card="QH")).select(".story")
    story = soup(visitor.get(game.get_absolute_url())).select_one(".story")
    assert not story.select("li")
    for page in (visitor.get(story["hx-get"], headers=HTMX), visitor.get(story.a["href"])):
        own, _reply = soup(page).select("h2 + ul li")
        assert own.bdi["aria-label"] == "بی‌بی دل"
