from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.table.models import Game
from game.web.models import Usage
from tests.conftest import new_visitor
from tests.pages import answer, play_out, soup, start_game, sur_question
from tutorial.exercises.models import Attempt, Standing
from tutorial.learners.models import Learner
from tutorial.lessons.models import Completion

ALI = {"name": "علی", "password": "یک رمز خوب ۱۲"}


def sign_up(client, **changes):
    return client.post("/account/sign-up/", ALI | changes)


def sign_in(client, **changes):
    return client.post("/account/sign-in/", ALI | changes)


def score_of(client):
    return int(soup(client.get("/progress/")).select_one("[data-score]")["data-score"])


def test_signing_up_keeps_the_guests_progress_and_the_old_cookie_opens_nothing(visitor):
    answer(visitor, sur_question(), "5")
    game = start_game(visitor)
    thief = Client()
    thief.cookies["guest"] = visitor.cookies["guest"].value
    sign_up(visitor)
    assert score_of(visitor) == 10
    assert visitor.get(game.get_absolute_url()).status_code == 200
    assert score_of(thief) == 0
    visitor.post("/account/sign-out/")
    assert score_of(visitor) == 0


def test_signing_in_merges_losing_nothing_and_counting_nothing_twice(visitor, stranger):
    shared, missed_first = sur_question(), sur_question()
    answer(stranger, missed_first, "0")
    for client in (visitor, stranger):
        for asked in (shared, missed_first, sur_question()):
            answer(client, asked, "5")
        client.post("/lessons/sur/done/")
        client.post("/exercises/streak/")
        start_game(client)
    stranger.post("/lessons/faq/done/")
    sign_up(visitor)
    for _ in range(2):
        assert sign_in(stranger, name="علي", password="يك رمز خوب 12").status_code == 302
    assert score_of(stranger) == score_of(visitor) == 30
    counts = [model.objects.count() for model in (Learner, Attempt, Completion, Game)]
    assert counts == [1, 4, 2, 2]


def test_signing_in_to_another_account_merges_nothing(visitor, stranger):
    sign_up(visitor)
    sign_up(stranger, name="Sara")
    answer(stranger, sur_question(), "5")
    sign_in(stranger)
    assert (Learner.objects.count(), score_of(stranger)) == (2, 0)


@pytest.mark.parametrize("name", ["محمد‌رضا", "Sara 2", "آرش_۷", "José"])
def test_names_in_either_script(visitor, name):
    assert soup(sign_up(visitor, name=name)).select("[data-recovery-code]")


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "<b>ali</b>"},
        {"name": "۱۲۳"},
        {"name": "ا" * 31},
        {"name": "علي"},
        {"name": "a\0b"},
        {"password": "کوتاه"},
    ],
)
def test_a_refused_sign_up_says_why_in_persian_and_keeps_the_name(visitor, stranger, changes):
    sign_up(stranger)
    form = {"name": "سارا", "password": "another password"} | changes
    page = soup(sign_up(visitor, **form))
    assert not page.select_one(".message").text.isascii()
    assert len(page.select_one("[name=name]")["value"]) == len(form["name"])
    assert Learner.objects.count() == 1


def test_a_sign_up_whose_reply_was_lost_can_be_sent_again(visitor):
    answer(visitor, sur_question(), "5")
    sign_up(visitor)
    del visitor.cookies["sessionid"]
    assert soup(sign_up(visitor)).select("[data-recovery-code]")
    assert (Learner.objects.count(), score_of(visitor)) == (1, 10)


def test_a_recovery_code_works_once_and_ends_other_sessions(visitor, stranger):
    answer(visitor, sur_question(), "5")
    code = soup(sign_up(visitor)).select_one("[data-recovery-code]").text
    form = {"name": "علی", "code": code, "password": "another password"}
    assert stranger.post("/account/recover/", form | {"code": "1234"}).status_code == 422
    assert (
        soup(stranger.post("/account/recover/", form)).select_one("[data-recovery-code]").text
        != code
    )
    assert (score_of(stranger), score_of(visitor)) == (10, 0)
    assert new_visitor().post("/account/recover/", form).status_code == 422
    assert sign_in(visitor, password="another password").status_code == 302


def test_guessing_is_limited_without_locking_out_neighbours(visitor, stranger):
    sign_up(visitor)
    sign_up(new_visitor(), name="Sara")
    statuses = [sign_in(stranger, password="guess").status_code for _ in range(6)]
    assert statuses == [422] * 5 + [429]
    assert sign_in(stranger).status_code == 429
    assert sign_in(new_visitor(), name="sara").status_code == 302
    Usage.objects.update(ends=timezone.now() - timedelta(seconds=1))
    assert sign_in(stranger).status_code == 302


def test_the_download_has_everything_but_hidden_cards_and_secrets(visitor):
    answer(visitor, sur_question(), "5")
    visitor.post("/lessons/sur/done/")
    play_out(visitor, start_game(visitor))
    start_game(visitor)
    sign_up(visitor)
    data = visitor.get("/account/data/").json()
    assert set(data["learner"]) == {"name", "joined"}
    assert (data["score"], data["lessons"][0]["lesson"]) == (10, "sur")
    assert data["attempts"][0]["question_data"]["position"]["table"] == "QS"
    assert ["deck" in game for game in data["games"]] == [True, False]


def test_deleting_leaves_no_row_of_the_learner(visitor, stranger):
    for client in (visitor, stranger):
        answer(client, sur_question(), "5")
        client.post("/lessons/sur/done/")
        client.post("/exercises/test/")
        play_out(client, start_game(client))
        client.post(client.post("/referee/match/").url + "1/", {"clubs-0": 5})
    sign_up(visitor)
    assert visitor.post("/account/delete/").status_code == 422
    visitor.post("/account/delete/", {"sure": "on"})
    assert score_of(stranger) == 10
    stranger.post("/account/delete/", {"sure": "on"})
    apps_with_learners_data = ("learners", "lessons", "exercises", "table", "referee", "sessions")
    for app in apps_with_learners_data:
        assert not any(model.objects.exists() for model in apps.get_app_config(app).get_models())


def test_the_progress_page_makes_as_many_queries_for_many_attempts_as_for_few(visitor):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = soup(visitor.get("/progress/"))
        return len(made), page.select(".chart b")[-1].text

    for _ in range(10):
        answer(visitor, sur_question(), "5")
    few, today = queries()
    model = Attempt.objects.values().first()
    Attempt.objects.bulk_create(
        Attempt(**model | {"id": None, "question_id": str(number)}) for number in range(1000)
    )
    assert (today, queries()) == ("۱۰", (few, "۱۰۱۰"))
    assert Standing.objects.get().best_streak == 10
