from datetime import timedelta

import pytest
from django.core import signing
from django.db import connection
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.translation import gettext as _

from tests import oracle
from tests.pages import HTMX, soup
from tests.questions import answer, position_on, question, right_answer, sur_question, task
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.learners.models import Learner
from tutorial.questions.sheet import Sheet


def standing():
    return Standing.objects.values_list("score", "streak").get()


def asked_on(response):
    return Exercise.from_signed(
        soup(response).select_one("#question form")["action"].split("/")[-2]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_each_visit_asks_anew_and_carries_no_answer(visitor, kind):
    pages = [soup(visitor.get(f"/exercises/{kind}/")) for _each in range(6)]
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
    for _each in range(2):
        assert soup(answer(visitor, asked, right_answer(asked))).select(".verdict.right")
    assert standing() == (10, 1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "typed",
    [[], [""], ["²"], ["\0"], ["nothing", "\0"], ["x" * 9999], ["set zz"], ["2H", "?"] * 250],
)
def test_an_unreadable_answer_is_no_attempt(visitor, kind, typed):
    response = answer(visitor, question(kind), typed)
    assert response.status_code == 422
    assert soup(response).select_one(".message").text
    assert not ExerciseAttempt.objects.exists()


@pytest.mark.parametrize(
    ("kind", "typed", "message"),
    [
        ("capture", "zz", "Pick only from the cards that are shown."),
        ("find-the-sur", [], "Pick one card from your hand."),
        ("all-captures", "add", "First tap the cards of one set."),
        ("sur", "7", "Choose one of the answers."),
        ("score", "۱۹٫۵", "Type the points as a whole number, in Persian or Latin digits."),
        ("best-move", [], "First pick a card from your hand."),
        ("best-move", "played zz", "Those moves do not belong to this puzzle. Start it again."),
    ],
)
def test_an_unreadable_answer_is_told_what_is_wanted(visitor, kind, typed, message):
    assert soup(answer(visitor, question(kind), typed)).select_one(".message").text == _(message)


@pytest.mark.parametrize("again", ["5", "۵"])
def test_the_same_answer_again_gets_the_same_verdict(visitor, again):
    asked = sur_question()
    assert answer(visitor, asked, "5").text == answer(visitor, asked, again).text


def test_the_same_hint_again_gets_the_same_page(visitor):
    asked = sur_question()
    for number in "123":
        first, second = (answer(visitor, asked, [], hint=number) for _tap in range(2))
        assert (second.status_code, soup(second).text) == (200, soup(first).text)


def here(response):
    return soup(response).select_one("[data-here]")["data-here"]


def carried(response):
    return [each["value"] for each in soup(response).select("[type=hidden][name^=answer]")]


def test_sets_put_aside_survive_a_reload_but_are_not_shared(visitor):
    asked = Exercise(task("all-captures", table="6C 2H 4D", card="5S"), Difficulty.EASY)
    reloaded = visitor.get(here(answer(visitor, asked, ["set 6C", "2H", "4D", "add"])))
    assert carried(reloaded) == ["set 6C", "set 2H 4D"]
    assert soup(reloaded).select_one("[data-share]")["href"] == asked.link


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("typed", ["5", "set zz", "played zz"])
def test_an_address_gives_no_answer_and_drops_foreign_steps(visitor, kind, typed):
    asked = question(kind)
    response = visitor.get(asked.link, {"answer": typed})
    assert (response.status_code, here(response)) == (200, asked.link)
    assert not soup(response).select(".verdict, .message")


def test_only_the_first_attempt_counts(visitor):
    answer(visitor, sur_question(), "5")
    asked = sur_question()
    page = soup(answer(visitor, asked, "0"))
    assert page.select_one("[data-slip=royal-sur] a")["href"] == "/lessons/sur/#royals"
    assert page.select(".place.taken")
    second = soup(answer(visitor, asked, "5"))
    assert second.select(".verdict.wrong")
    assert second.select_one(".message").text.strip() == _(
        "You had already answered this one. Only the first answer counts; here it is."
    )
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
    assert soup(reopened.get("/exercises/drills/")).select_one("[data-score]").text == "۱۰"


def test_a_friend_gets_the_question_unanswered(visitor, stranger):
    asked = sur_question()
    answer(visitor, asked, "5")
    page = soup(stranger.get(asked.link))
    assert position_on(page)["table"] == "QS"
    assert not page.select(".verdict")


def test_a_damaged_link_is_named(visitor):
    response = visitor.get(sur_question().link[:-5] + "/")
    assert response.status_code == 404
    assert "لینک این سؤال" in response.text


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
        a_day_ago = {name: F(name) - timedelta(days=1) for name in ("due_at", "answered_at")}
        ExerciseAttempt.objects.update(**a_day_ago)
        again = asked_on(visitor.get(url))
        assert (again.task, again.repeats) == (missed.task, missed.id)
        answer(visitor, again, typed)
    assert visitor.get("/exercises/mistakes/next/").url == "/exercises/mistakes/"
    assert standing() == (0, 0)


def test_a_missed_question_returns_after_three_others(visitor):
    missed = sur_question()
    answer(visitor, missed, "15")
    for _each in range(3):
        asked = asked_on(visitor.get("/exercises/practise/"))
        assert not asked.repeats
        answer(visitor, asked, right_answer(asked))
    assert asked_on(visitor.get("/exercises/practise/")).repeats == missed.id


def test_missing_a_question_again_ends_a_row_of_right_answers(visitor):
    missed = sur_question()
    answer(visitor, missed, "15")
    for _each in range(2):
        answer(visitor, sur_question(), "5")
    page = soup(answer(visitor, missed.again(Flow.MIXED), "15"))
    assert page.select_one("[data-streak]")["data-streak"] == "0"
    answer(visitor, sur_question(), "5")
    assert Standing.objects.values_list("score", "streak", "best_streak").get() == (30, 1, 2)


def test_mistakes_are_listed_with_their_slip(visitor):
    answer(visitor, sur_question(), "0")
    link = soup(visitor.get("/exercises/mistakes/")).select_one(".rows a")
    assert "سور بی‌بی" in link.text
    assert position_on(soup(visitor.get(link["href"])))["card"] == "QH"


@pytest.mark.parametrize("kind", KINDS)
def test_mistakes_of_one_kind_can_be_told_apart(visitor, kind):
    missed = [question(kind, seed) for seed in range(4)]
    for asked in missed:
        answer(visitor, asked, wrong_answer(asked))
    rows = soup(visitor.get("/exercises/mistakes/")).select(".rows a > span")
    assert len({str(row.select("b, span")) for row in rows}) == len({each.task for each in missed})


def skip(client, response):
    return client.get(soup(response).select_one("form .minor a[hx-get]")["href"])


def miss_long_ago(client, count):
    missed = [sur_question() for _each in range(count)]
    for asked in missed:
        answer(client, asked, "15")
    ExerciseAttempt.objects.update(due_at=F("due_at") - timedelta(days=1))
    return [asked.id for asked in missed]


def test_skipping_goes_once_down_the_mistakes(visitor):
    ids = miss_long_ago(visitor, 3)
    response = visitor.get("/exercises/mistakes/next/")
    for missed in ids:
        assert asked_on(response).repeats == missed
        response = skip(visitor, response)
    assert response.url == "/exercises/mistakes/"


@pytest.mark.parametrize(
    ("url", "kinds"), [("/exercises/practise/", set(KINDS)), ("/exercises/sur/next/", {"sur"})]
)
def test_skipping_leaves_a_missed_question_behind(visitor, url, kinds):
    (missed,) = miss_long_ago(visitor, 1)
    response, met = visitor.get(url), []
    assert asked_on(response).repeats == missed
    for _skip in KINDS:
        response = skip(visitor, response)
        met.append(asked_on(response))
    assert not any(asked.repeats for asked in met)
    assert {asked.task.slug for asked in met} == kinds


def test_a_friend_is_not_told_that_they_missed_it(visitor, stranger):
    miss_long_ago(visitor, 1)
    own = soup(visitor.get("/exercises/mistakes/next/"))
    shared = own.select_one("[data-share]")["href"]
    friends = soup(stranger.get(shared))
    notice = _("You missed this one before. Have another go; it scores no points.")
    assert (notice in own.text, notice in friends.text) == (True, False)
    assert (own.h1.text, friends.h1.text) == (_("Your mistakes"), _("Is it a sur?"))
    verdict = soup(stranger.post(shared, {"answer": "5"}, headers=HTMX))
    assert verdict.select_one("[data-score]")["data-score"] == "10"


def test_a_level_that_no_longer_counts_says_so_and_leads_on(visitor):
    pages = [soup(answer(visitor, sur_question(flow=Flow.CHOSEN_LEVEL), "5")) for _each in range(4)]
    assert [bool(page.select("[data-outgrown]")) for page in pages] == [False] * 3 + [True]
    onward = pages[-1].select_one("[data-outgrown] a")["href"]
    assert asked_on(visitor.get(onward)).difficulty == Difficulty.MEDIUM


def test_chosen_rules_are_kept_and_named_by_each_question(visitor):
    visitor.get("/exercises/?rules=home")
    for kind, rules in (
        ("sur", "home"),
        ("score", "home"),
        ("winner", "home.one-round"),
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
    return token, Exercise.from_signed(token, f"run {url.split('/')[-2]}")


def answer_in_run(client, url, rightly=True):
    token, asked = run_question(client, url)
    typed = right_answer(asked) if rightly else wrong_answer(asked)
    for _double_tap in range(2):
        client.post(url, {"question": token, "answer": typed}, headers=HTMX)
    return asked


def wrong_answer(asked):
    task = asked.task
    cards = [*getattr(task, "table", ()), *getattr(task, "hand", ())]
    rankings = [oracle.places(order) for order in ([0, 1], [1, 0], [0, 1, 2, 3], [3, 2, 1, 0])]
    moves = task.start.legal_moves() if task.slug == "best-move" else []
    taps = [[str(card)] for card in cards] + [list(map(str, move.cards)) for move in moves]
    for typed in (["15"], ["99"], ["4"], ["2"], *rankings, *taps):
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
    assert len(result.select(".rows:not(.misses) li")) == len(KINDS)
    assert len(result.select(".misses a[href^='/lessons/'][href*='#']")) == 2
    for right, passes in ((14, False), (15, True)):
        Run.objects.update(right=right)
        assert bool(soup(visitor.get(url)).select("[data-passed]")) == passes


def test_a_run_keeps_its_question_and_the_steps_made_through_a_reload(visitor):
    url = visitor.post("/exercises/test/").url
    while (current := run_question(visitor, url))[1].task.slug != "best-move":
        answer_in_run(visitor, url)
    token, asked = current
    typed = [str(card) for card in asked.task.solution()[0].cards]
    stepped = visitor.post(url, {"question": token, "answer": typed}, headers=HTMX)
    assert len(carried(stepped)) == 2
    assert carried(visitor.get(here(stepped))) == carried(stepped)


def test_a_late_answer_does_not_reopen_a_closed_run(visitor):
    url = visitor.post("/exercises/test/").url
    token, asked = run_question(visitor, url)
    Run.objects.update(is_over=True)
    visitor.post(url, {"question": token, "answer": right_answer(asked)}, headers=HTMX)
    assert Run.objects.values_list("answered", "is_over").get() == (0, True)
    assert not soup(visitor.get(url)).select(".rows li")


def test_an_earlier_question_of_a_test_keeps_its_number(visitor):
    url = visitor.post("/en/exercises/test/").url
    token, first = run_question(visitor, url)
    for _each in range(3):
        answer_in_run(visitor, url)
    assert "Question 4 of 20" in visitor.get(url).text
    for typed in (right_answer(first), []):
        assert "Question 1 of 20" in visitor.post(url, {"question": token, "answer": typed}).text


def test_a_failed_test_does_not_deny_an_earlier_pass(visitor):
    for right in (18, 9):
        url = visitor.post("/en/exercises/test/").url
        Run.objects.filter(is_over=False).update(is_over=True, answered=20, right=right)
    told = " ".join(soup(visitor.get(url)).select_one(".panel").text.split())
    assert "Not passed this time." in told
    assert told.endswith("Your best: 18")


def test_a_streak_gets_harder_ends_at_a_mistake_and_keeps_its_best(visitor):
    url = visitor.post("/exercises/streak/").url
    levels = [answer_in_run(visitor, url).difficulty for _each in range(11)]
    assert levels == [1] * 5 + [2] * 5 + [3]
    answer_in_run(visitor, url, rightly=False)
    answer_in_run(visitor, visitor.post("/exercises/streak/").url, rightly=False)
    assert sorted(Run.objects.values_list("right", "is_over")) == [(0, True), (11, True)]
    assert soup(visitor.get("/exercises/streak/")).select_one("form b").text == "۱۱"


def test_an_answer_check_reads_its_attempt_once(visitor):
    answer(visitor, sur_question(), "5")
    with CaptureQueriesContext(connection) as queries:
        answer(visitor, sur_question(), "5")
    reads = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
    assert sum('FROM "questions_attempt"' in each for each in reads) == 1


def test_only_the_first_question_of_a_kind_says_what_to_tap(visitor):
    assert soup(visitor.get("/exercises/sur/")).select(".how-to")
    answer(visitor, sur_question(), "5")
    assert not soup(visitor.get("/exercises/sur/")).select(".how-to")
    assert soup(visitor.get("/exercises/capture/")).select(".how-to")
