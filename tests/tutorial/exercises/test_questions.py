from datetime import timedelta

import pytest
from django.core import signing
from django.db.models import F
from django.test import Client

from tests.pages import HTMX, answer, position_on, question, right_answer, soup, sur_question
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import Attempt, Run, Standing
from tutorial.exercises.question import Question
from tutorial.exercises.sheet import Sheet
from tutorial.learners.models import Learner


def standing():
    return Standing.objects.values_list("score", "streak").get()


def asked_on(response):
    return Question.from_signed(
        soup(response).select_one("#question form")["action"].split("/")[-2]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_each_visit_asks_anew_and_carries_no_answer(visitor, kind):
    pages = [soup(visitor.get(f"/exercises/{kind}/")) for _ in range(6)]
    assert len({str(position_on(page)) for page in pages}) > 1
    assert not pages[0].select(".verdict, .right, .hint, .score-lines, [data-slip]")
    token = pages[0].select_one("#question form")["action"].split("/")[-2]
    carried = signing.Signer(salt="question").unsign_object(token)
    assert set(carried) == {
        "format",
        "kind",
        "position",
        "rules",
        "difficulty",
        "flow",
        "id",
        "repeats",
    }
    assert not Learner.objects.exists()


@pytest.mark.parametrize("kind", KINDS)
def test_a_right_answer_scores_once(visitor, kind):
    asked = question(kind)
    for _ in range(2):
        assert soup(answer(visitor, asked, right_answer(asked))).select(".verdict.right")
    assert standing() == (10, 1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "typed",
    [[], [""], ["²"], ["\0"], ["nothing", "\0"], ["x" * 9999], ["set zz"], ["2H"] * 500 + ["?"]],
)
def test_an_unreadable_answer_is_no_attempt(visitor, kind, typed):
    response = answer(visitor, question(kind), typed)
    assert response.status_code == 422
    assert soup(response).select_one(".message").text
    assert not Attempt.objects.exists()


def test_only_the_first_attempt_counts(visitor):
    answer(visitor, sur_question(), "5")
    asked = sur_question()
    page = soup(answer(visitor, asked, "0"))
    assert page.select_one("[data-slip=royal-sur] a")["href"] == "/lessons/sur/#royals"
    assert page.select(".place.taken")
    second = soup(answer(visitor, asked, "5"))
    assert second.select(".verdict.wrong")
    assert second.select(".message")
    assert standing() == (10, 0)


def test_without_javascript_an_answer_leads_to_its_verdict(visitor):
    page = soup(visitor.post(sur_question().link, {"answer": "۵"}, follow=True))
    assert page.html
    assert page.select(".verdict.right")


def test_a_guests_score_needs_only_their_lasting_cookie(visitor):
    answer(visitor, sur_question(), "5")
    assert visitor.cookies["guest"]["max-age"] >= 365 * 24 * 3600
    reopened = Client()
    reopened.cookies["guest"] = visitor.cookies["guest"].value
    assert soup(reopened.get("/exercises/")).select_one("[data-score]").text == "۱۰"


def test_a_friend_gets_the_question_unanswered(visitor, stranger):
    asked = sur_question()
    answer(visitor, asked, "5")
    page = soup(stranger.get(asked.link))
    assert position_on(page)["table"] == "QS"
    assert not page.select(".verdict")


def test_a_damaged_link_is_named(visitor):
    response = visitor.get(sur_question().link[:-5] + "/")
    assert response.status_code == 404
    assert "پیوند این سؤال" in response.text


@pytest.mark.parametrize(("hints", "points"), [("1", 5), ("11", 5), ("12", 2), ("2", 10)])
def test_hints_come_one_at_a_time_and_cost_points(visitor, hints, points):
    asked = sur_question()
    for number in hints:
        assert not soup(answer(visitor, asked, [], hint=number)).select(".verdict")
    answer(visitor, asked, "5")
    assert standing()[0] == points


def test_the_third_hint_is_the_answer_and_earns_nothing(visitor):
    asked = sur_question()
    pages = [soup(answer(visitor, asked, [], hint=number)) for number in "123"]
    assert [len(page.select(".hint")) for page in pages[:2]] == [1, 2]
    assert pages[2].select(".verdict")
    answer(visitor, asked, "5")
    assert standing() == (0, 0)


@pytest.mark.parametrize("url", ["/exercises/practise/", "/exercises/sur/next/"])
def test_a_missed_question_returns_in_later_sittings_until_it_is_right(visitor, url):
    missed = sur_question()
    answer(visitor, missed, "15")
    for typed in ("15", "5"):
        assert not asked_on(visitor.get(url)).repeats
        a_day_ago = {name: F(name) - timedelta(days=1) for name in ("missed_at", "answered_at")}
        Attempt.objects.update(**a_day_ago)
        again = asked_on(visitor.get(url))
        assert (again.task, again.repeats) == (missed.task, missed.id)
        answer(visitor, again, typed)
    assert visitor.get("/exercises/mistakes/next/").url == "/exercises/mistakes/"
    assert standing() == (0, 0)


def test_a_missed_question_returns_after_three_others(visitor):
    missed = sur_question()
    answer(visitor, missed, "15")
    for _ in range(3):
        asked = asked_on(visitor.get("/exercises/practise/"))
        assert not asked.repeats
        answer(visitor, asked, right_answer(asked))
    assert asked_on(visitor.get("/exercises/practise/")).repeats == missed.id


def test_mistakes_are_listed_with_their_slip(visitor):
    answer(visitor, sur_question(), "0")
    link = soup(visitor.get("/exercises/mistakes/")).select_one(".rows a")
    assert "سور بی‌بی" in link.text
    assert position_on(soup(visitor.get(link["href"])))["card"] == "QH"


def test_chosen_rules_are_kept_and_named_by_each_question(visitor):
    visitor.get("/exercises/?rules=home")
    for kind, rules in (
        ("sur", "home"),
        ("score", "home"),
        ("winner", "home"),
        ("clubs", "online"),
    ):
        assert (
            soup(visitor.get(f"/exercises/{kind}/")).select_one("[data-rules]")["data-rules"]
            == rules
        )


def test_mixed_practice_does_not_name_the_kind(visitor):
    assert soup(visitor.get("/exercises/practise/")).h1.text == "تمرین ترکیبی"


def run_question(client, url):
    token = soup(client.get(url)).select_one("[name=question]")["value"]
    return token, Question.from_signed(token, f"run {url.split('/')[-2]}")


def answer_in_run(client, url, rightly=True):
    token, asked = run_question(client, url)
    typed = right_answer(asked) if rightly else wrong_answer(asked)
    for _double_tap in range(2):
        client.post(url, {"question": token, "answer": typed}, headers=HTMX)
    return asked


def wrong_answer(asked):
    task = asked.task
    cards = [*getattr(task, "table", ()), *getattr(task, "hand", ())]
    rankings = (["0:0", "1:1", "2:2", "3:3"], ["0:3", "1:2", "2:1", "3:0"])
    moves = task.start.legal_moves() if task.slug == "best-move" else []
    taps = [[str(card)] for card in cards] + [list(map(str, move.cards)) for move in moves]
    for typed in (["15"], ["99"], ["4"], *rankings, *taps):
        if (verdict := Sheet.filled_in(task, typed).verdict) and not verdict.right:
            return typed
    raise AssertionError(task)


def test_the_final_test_ends_with_a_result_by_skill(visitor, stranger):
    url = visitor.post("/exercises/test/").url
    assert visitor.post("/exercises/test/").url == url
    assert stranger.get(url).status_code == 403
    assert run_question(visitor, url) == run_question(visitor, url)
    kinds = {answer_in_run(visitor, url, rightly=number > 1).task.slug for number in range(20)}
    result = soup(visitor.get(url))
    assert kinds == set(KINDS)
    assert result.select_one("[data-right]")["data-right"] == "18"
    assert len(result.select(".rows li")) == len(KINDS)
    assert len(result.select(".rows a[href^='/lessons/']")) >= 2


def test_a_streak_gets_harder_ends_at_a_mistake_and_keeps_its_best(visitor):
    url = visitor.post("/exercises/streak/").url
    levels = [answer_in_run(visitor, url).difficulty for _ in range(11)]
    assert levels == [1] * 5 + [2] * 5 + [3]
    answer_in_run(visitor, url, rightly=False)
    answer_in_run(visitor, visitor.post("/exercises/streak/").url, rightly=False)
    assert sorted(Run.objects.values_list("right", "is_over")) == [(0, True), (11, True)]
    assert soup(visitor.get("/exercises/streak/")).select_one("form b").text == "۱۱"
