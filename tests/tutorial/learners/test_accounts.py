from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.serving.models import Usage
from tests.accounts import (
    ALI,
    delete_everything,
    delete_form,
    keep_code,
    recover,
    score_of,
    sign_in,
    sign_up,
)
from tests.conftest import new_visitor
from tests.games import play_out, start_game
from tests.lessons import mark_as_read
from tests.pages import downloaded, soup
from tests.questions import answer, sur_question
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.learners import accounts
from tutorial.learners.models import Learner
from tutorial.lessons.progress import READING_COOKIE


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


def test_signing_in_to_another_account_merges_nothing(visitor, stranger):
    sign_up(visitor)
    sign_up(stranger, name="Sara")
    answer(stranger, sur_question(), "5")
    sign_in(stranger)
    assert (Learner.objects.count(), score_of(stranger)) == (2, 0)


@pytest.mark.parametrize(
    ("name", "typed_later"),
    [
        ("محمد\u200cرضا", "محمد رضا"),
        ("Sara 2", "sara۲"),
        ("آرش_۷", "\u200fآرش_7 "),
        ("José", "JOSE\u0301"),
        ("O'Neil", "O\u2019Neil"),
        ("سارا 🌸", "سارا🌸"),
        ("علی ❤\ufe0f", "علي ❤"),
    ],
)
def test_names_as_people_write_them(visitor, stranger, name, typed_later):
    assert sign_up(visitor, name=name).status_code == 302
    assert sign_in(stranger, name=typed_later).status_code == 302


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": "<b>ali</b>"}, "«<»"),
        ({"name": "۱۲۳"}, "دو حرف"),
        ({"name": "🌸🌸"}, "دو حرف"),
        ({"name": "ا" * 31}, "۳۰"),
        ({"name": "علي"}, "قبلاً گرفته"),
        ({"name": "a\0b"}, "تهی"),
        ({"password": "کوتاه"}, "۸ تا ۱۲۸"),
    ],
)
def test_a_refused_sign_up_names_the_cause_and_keeps_the_name(visitor, stranger, changes, cause):
    sign_up(stranger)
    form = {"name": "سارا", "password": "another password"} | changes
    page = soup(sign_up(visitor, **form))
    assert cause in page.select_one(".message").text
    assert len(page.select_one("[name=name]")["value"]) == len(form["name"])
    assert Learner.objects.count() == 1


def test_signing_up_again_only_signs_in(visitor, stranger):
    answer(visitor, sur_question(), "5")
    sign_up(visitor)
    code = keep_code(visitor)
    assert sign_up(stranger).url == "/progress/"
    assert (Learner.objects.count(), score_of(visitor), score_of(stranger)) == (1, 10, 10)
    assert recover(new_visitor(), code).status_code == 302


def test_a_guest_who_has_just_signed_up_cannot_do_so_under_another_name(visitor):
    answer(visitor, sur_question(), "5")
    guest = Learner.objects.get().pk
    assert accounts.sign_up(guest, "Ali", "a good password").name == "Ali"
    assert accounts.sign_up(guest, "Sara", "a good password") is None
    assert Learner.objects.get().name == "Ali"


def test_ones_own_game_or_sheet_leads_through_sign_in_and_back(visitor):
    links = [start_game(visitor).get_absolute_url(), visitor.post("/referee/match/").url]
    sign_up(visitor)
    keep_code(visitor)
    for link in links:
        phone = new_visitor()
        refused = phone.get(link)
        assert refused.status_code == 403
        assert phone.post(soup(refused).select_one("main a.button")["href"], ALI).url == link
        assert phone.get(link).status_code == 200


@pytest.mark.parametrize("wanted", ["//example.com/", "/\\example.com", "https://example.com", "x"])
def test_next_leads_only_to_this_site(visitor, wanted):
    sign_up(new_visitor())
    Learner.objects.update(recovery_seed="")
    assert visitor.post("/account/sign-in/", ALI, query_params={"next": wanted}).url == "/progress/"


def test_an_account_in_use_stays_signed_in(visitor, monkeypatch):
    sign_up(visitor)
    joined = timezone.now()
    for days in (300, 600):
        monkeypatch.setattr(timezone, "now", lambda days=days: joined + timedelta(days=days))
        reply = answer(visitor, sur_question(), "5")
        assert reply.cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert downloaded(visitor)["learner"]["name"] == "علی"
    assert "sessionid" not in answer(visitor, sur_question(), "5").cookies


@pytest.mark.parametrize(
    "cookie", ["sessionid", "guest", "csrftoken", "messages", "django_language", READING_COOKIE]
)
def test_a_nul_in_a_cookie_is_only_a_bad_cookie(client, db, cookie):
    for url in ("/", "/progress/", "/account/"):
        assert client.get(url, HTTP_COOKIE=f'{cookie}="abcdefgh\\000ijkl"').status_code == 200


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
    mark_as_read(visitor, "sur")
    play_out(visitor, start_game(visitor))
    start_game(visitor)
    sign_up(visitor)
    data = downloaded(visitor)
    assert set(data["learner"]) == {"name", "joined"}
    assert (data["score"], data["lessons"][0]["lesson"]) == (10, "sur")
    assert data["attempts"][0]["question_data"]["position"]["table"] == "QS"
    assert ["deck" in game for game in data["games"]] == [True, False]


@pytest.mark.parametrize("page", ["/en/account/", "/en/account/delete/"])
def test_downloading_after_the_session_has_ended_asks_to_sign_in(visitor, page):
    answer(visitor, sur_question(), "5")
    sign_up(visitor)
    keep_code(visitor)
    link = soup(visitor.get(page)).select_one("a[href*='/data/']")["href"]
    assert downloaded(visitor, link)["score"] == 10
    Session.objects.all().delete()
    assert visitor.get("/account/data/").status_code == 409
    for _as_a_guest_too in range(2):
        refused = visitor.get(link)
        assert "no longer signed in" in soup(refused).select_one(".message").text
        assert (refused.status_code, "Content-Disposition" in refused) == (409, False)
        answer(visitor, sur_question(), "5")
    visitor.post(soup(refused).select_one("a[href*='/sign-in/']")["href"], ALI)
    assert downloaded(visitor, link)["score"] == 30


@pytest.mark.parametrize("name", ["علی رضا", "Sara 🌸", "O'Neil Jr."])
def test_the_link_to_download_opens_whatever_the_name(visitor, name):
    sign_up(visitor, name=name)
    link = soup(visitor.get("/account/")).select_one("a[href*='/data/']")["href"]
    assert downloaded(visitor, link)["learner"]["name"] == name


def test_a_guest_with_nothing_stored_is_told_so_and_gets_no_empty_file(visitor):
    link = soup(visitor.get("/en/account/")).select_one("a[href*='/data/']")["href"]
    assert "Nothing is stored" in soup(visitor.get(link)).select_one(".message").text
    answer(visitor, sur_question(), "5")
    assert downloaded(visitor, link)["score"] == 10


def test_a_sessions_row_is_no_cookie(visitor):
    answer(visitor, sur_question(), "5")
    sign_up(visitor)
    thief = Client()
    thief.cookies["sessionid"] = Session.objects.get().session_key
    assert (score_of(thief), score_of(visitor)) == (0, 10)


def test_deleting_asks_first_and_says_whose_data_went(visitor, stranger):
    for client in (visitor, stranger):
        answer(client, sur_question(), "5")
    sign_up(visitor)
    assert "علی" in soup(visitor.get("/account/delete/")).select_one("main form").text
    assert visitor.post("/account/delete/", delete_form(visitor) | {"sure": ""}).status_code == 422
    assert visitor.post("/account/delete/", {"sure": "on"}).status_code == 400
    done = visitor.post("/account/delete/", delete_form(visitor), follow=True)
    assert "«\u2068علی\u2069»" in soup(done).select_one(".message.success").text
    assert (Learner.objects.count(), Session.objects.count(), score_of(stranger)) == (1, 0, 10)
    assert delete_everything(stranger).status_code == 302
    assert not Learner.objects.exists()


def test_deleting_after_the_session_has_ended_deletes_nothing_and_says_so(visitor):
    sign_up(visitor)
    form = delete_form(visitor)
    Session.objects.all().delete()
    assert delete_everything(visitor).status_code == 409
    answer(visitor, sur_question(), "5")
    refused = visitor.post("/account/delete/", form)
    assert "چیزی پاک نشد" in soup(refused).select_one(".message").text
    assert (refused.status_code, Learner.objects.count()) == (409, 2)


def test_a_guests_delete_page_cannot_delete_an_account(visitor):
    form = delete_form(visitor)
    sign_up(visitor)
    assert visitor.post("/account/delete/", form).status_code == 409
    assert Learner.objects.exists()


@pytest.mark.parametrize("path", ["/progress/", "/exercises/", "/exercises/drills/"])
def test_a_page_makes_as_many_queries_for_many_attempts_as_for_few(visitor, path):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert visitor.get(path).status_code == 200
        return len(made)

    for _ in range(10):
        answer(visitor, sur_question(), "5")
    # The first front page also reminds a guest to keep their progress.
    queries()
    few = queries()
    model = ExerciseAttempt.objects.values().first()
    ExerciseAttempt.objects.bulk_create(
        ExerciseAttempt(**model | {"id": None, "question_id": str(number)})
        for number in range(1000)
    )
    assert queries() == few
    assert Standing.objects.get().best_streak == 10
