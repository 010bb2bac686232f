import typing
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.bots import solver
from game.bots.reasons import Reason, why_good, why_worse
from game.language.coaching import idea, lesson_for, word
from game.rules import Move, Round
from game.table.models import Game
from game.web import thinking
from tests.game.table.test_table import checked, post, rigged
from tests.pages import HTMX, move_form, play_out, position_on, soup, start_game
from tutorial.lessons.course import lessons

RECORD = (Path(__file__).parents[2] / "stored/record-1.txt").read_text()
#: The 4S makes a sur.
SUR_ON_OFFER = "AH AD 2C 3C 4S 9H KD QS"


def test_a_hint_gives_the_idea_then_the_move_and_marks_the_game(visitor):
    game = rigged(visitor, SUR_ON_OFFER)
    first, second = (post(visitor, game, hint=stage) for stage in ("idea", "move"))
    assert not checked(first)
    assert not soup(first).select(".message .chip")
    assert checked(second) == {"4S", "AH", "AD", "2C", "3C"}
    assert Game.objects.get().helped


def test_undo_takes_back_one_move_however_often_it_is_sent(visitor):
    game = start_game(visitor, players=4)
    for _ in range(2):
        visitor.post(game.get_absolute_url(), move_form(game.replay()))
    assert not Game.objects.get().helped
    assert [post(visitor, game, undo=1, turn=8).status_code for _ in range(2)] == [200, 409]
    assert (game.moves.count(), Game.objects.get().helped) == (4, True)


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
    assert Game.objects.get().helped


def test_every_reason_has_words_and_points_to_a_real_lesson():
    rng, worded = Random(1), set()
    for _ in range(25):
        state = Round.shuffled(rng)
        while not state.is_over:
            view, moves = state.view(state.board.mover), state.legal_moves()
            played, other = rng.choice(moves), rng.choice(moves)
            for reason in why_good(view, played) + why_worse(view, played, other):
                assert not word(reason).isascii()
                assert idea(reason)
                assert lesson_for(reason) in (None, *lessons())
                worded.add(type(reason))
            state = state.play(played)
    assert worded == set(typing.get_args(Reason))


def test_a_review_names_the_costly_moves_and_lets_them_be_retried(visitor, stranger):
    game = rigged(visitor, SUR_ON_OFFER)
    url = f"{game.get_absolute_url()}review/"
    assert visitor.get(url).url == game.get_absolute_url()
    post(visitor, game, card="KD")
    play_out(visitor, game)
    first = soup(visitor.get(url))
    assert first.select_one("[data-label]")["data-label"] == "mistake"
    assert len(first.select("details .chip")) >= 52
    summary = soup(visitor.get(url, {"summary": 1}, headers=HTMX))
    assert len(summary.select(".losses li")) == 24
    assert 1 <= len(summary.select("a[href^='?move=']")) <= 3
    assert summary.select("a[href^='/lessons/']")
    assert not soup(visitor.get(url, {"retry": 1}, headers=HTMX)).select(".verdict, details")
    retried = soup(visitor.get(url, {"retry": 1, "chose": 1, "card": "4S"}))
    assert retried.select_one("[data-label]")["data-label"] == "best"

    link = first.select_one("#share-link")["value"]
    assert stranger.get(url).status_code == 403
    assert soup(stranger.get(link)).select_one("#record").text == first.select_one("#record").text
    assert stranger.get(f"/play/shared/{game.id.hex}/").status_code == 404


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
        (RECORD + "<b>", "<b>"),
        (RECORD.replace("3C:8H", "3C"), "۲"),
        ("x" * 30_000, "بلندتر"),
    ],
)
def test_a_bad_record_is_named_and_kept(visitor, text, named):
    page = soup(visitor.post("/play/load/", {"text": text}))
    assert named in page.select_one(".message").text
    assert page.textarea.text.strip() == text.strip()


def test_a_last_deal_mistake_comes_back_as_a_puzzle(visitor):
    game = Game.objects.get(id=visitor.post("/play/load/", {"text": RECORD}).url.split("/")[2])
    game.moves.filter(turn__gte=40).delete()
    Game.objects.update(level="expert", place=None)
    state = game.replay()
    margins = solver.margins(state.view(0))
    worst = min(margins, key=margins.get)
    assert margins[worst] < max(margins.values())
    visitor.post(game.get_absolute_url(), move_form(state, worst))
    play_out(visitor, game)
    puzzle = position_on(soup(visitor.get("/exercises/mistakes/next/")))
    assert puzzle["hand"] == str(state.hands[0])
    assert list(map(Move.parse, puzzle["moves"])) == [turn.move for turn in state.board.history]


def test_when_too_many_wait_for_the_bots_the_move_is_offered_again(visitor, monkeypatch):
    game = start_game(visitor)
    monkeypatch.setattr(thinking, "_queue", thinking.BoundedSemaphore(0))
    form = move_form(game.replay())
    response = visitor.post(game.get_absolute_url(), form)
    assert (response.status_code, game.moves.count()) == (503, 0)
    assert soup(response).select_one("main [name=card]")["value"] == form["card"]
    assert visitor.get("/lessons/sur/").status_code == 200
