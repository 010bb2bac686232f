from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.coach import Theme
from game.serving import searching
from tests.game.table.test_table import checked, post, rigged
from tests.games import move_form, seat_in, start_game
from tests.pages import soup
from tutorial.lessons.course import lesson_for, lessons

RECORD = (Path(__file__).parents[2] / "stored/record-1.txt").read_text()
#: The 4S makes a sur.
SUR_ON_OFFER = "AH AD 2C 3C 4S 9H KD QS"


def test_a_hint_gives_the_idea_then_the_move_and_marks_the_game(visitor):
    game = rigged(visitor, SUR_ON_OFFER)
    first, second = (post(visitor, game, hint=stage) for stage in ("idea", "move"))
    assert not checked(first)
    assert not soup(first).select(".message .chip")
    assert checked(second) == {"4S", "AH", "AD", "2C", "3C"}
    assert seat_in(game).part.helped


def test_undo_takes_back_one_move_however_often_it_is_sent(visitor):
    game = start_game(visitor, players=4)
    for _ in range(2):
        visitor.post(game.get_absolute_url(), move_form(game.replay()))
    assert not seat_in(game).part.helped
    assert [post(visitor, game, undo=1, turn=8).status_code for _ in range(2)] == [200, 200]
    assert (game.moves.count(), seat_in(game).part.helped) == (4, True)


def test_the_tutor_warns_once_and_only_if_chosen(visitor):
    game = rigged(visitor, SUR_ON_OFFER, tutor="on")
    warned = soup(post(visitor, game, card="KD"))
    assert "سور" in warned.select_one(".message").text
    assert not game.moves.exists()
    post(visitor, game, card="KD", warned=warned.select_one("[name=warned]")["value"])
    unwatched = rigged(visitor, SUR_ON_OFFER)
    post(visitor, unwatched, card="KD")
    assert game.moves.count() == unwatched.moves.count() == 2


def test_card_memory_shows_the_unseen_cards_only_if_chosen(visitor):
    game = start_game(visitor)
    assert not soup(visitor.get(game.get_absolute_url())).select(".unseen-cards")
    page = soup(visitor.post(f"{game.get_absolute_url()}help/", {"memory": "on"}, follow=True))
    assert len(page.select(".unseen-cards .chip")) == 44
    assert seat_in(game).part.helped


def test_every_theme_points_to_a_real_lesson():
    assert {lesson_for(theme) for theme in Theme} <= set(lessons())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_loads_once_pasted_or_uploaded(visitor, encoding):
    file = SimpleUploadedFile("game.txt", RECORD.replace("\n", "\r\n").encode(encoding))
    urls = {visitor.post("/play/load/", form).url for form in ({"text": RECORD}, {"file": file})}
    assert soup(visitor.get(*urls)).select_one("#record").text == RECORD


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("", "بچسبان"),
        (RECORD[:-4], "۴۷"),
        (RECORD.replace("seat: 0", "seat: 0<b"), "0<b"),
        (RECORD.replace("3C:8H", "3C"), "۲"),
        ("x" * 30_000, "طولانی"),
    ],
)
def test_a_bad_record_is_named_and_kept(visitor, text, named):
    page = soup(visitor.post("/play/load/", {"text": text}))
    assert named in page.select_one(".message").text
    assert page.textarea.text.strip() == text.strip()


def test_when_too_many_wait_for_the_bots_the_move_is_offered_again(visitor, monkeypatch):
    game = start_game(visitor, level="strong")
    monkeypatch.setattr(searching, "_room", searching.BoundedSemaphore(0))
    form = move_form(game.replay())
    response = visitor.post(game.get_absolute_url(), form)
    assert (response.status_code, game.moves.count()) == (503, 0)
    assert soup(response).select_one("main [name=card]")["value"] == form["card"]
    assert visitor.get("/lessons/sur/").status_code == 200
