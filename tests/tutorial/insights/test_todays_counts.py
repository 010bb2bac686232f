"""What today's pages count and promise, against a tally of what the learner was shown."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from tests.accounts import delete_everything, sign_in, sign_up
from tests.pages import HTMX, soup, words
from tests.puzzles import keep_a_mistake, solve
from tests.questions import answer, right_answer, sur_question
from tests.tutorial.exercises.test_questions import asked_on, wrong_answer
from tests.tutorial.insights.rounds import analysed_rounds
from tests.tutorial.insights.test_today import answer_rightly, go_on, outcome
from tests.tutorial.lessons.quiz_learners import is_right, knowing, plausible_answers
from tutorial.exercises.exercise import Flow
from tutorial.learners.models import Learner
from tutorial.lessons.models import QUESTIONS, Quiz

#: Five minutes to midnight in Tehran.
LATE = datetime(2027, 3, 1, 20, 25, tzinfo=UTC)


@pytest.fixture
def wait(monkeypatch):
    """The clock also creeps on by itself, so that what happens has an order."""
    now = [LATE - timedelta(hours=1)]

    def wait(**time):
        now[0] += timedelta(**time)
        return now[0]

    monkeypatch.setattr(timezone, "now", lambda: wait(microseconds=1))
    return wait


def offer(client):
    return words(soup(client.get("/en/exercises/")).select_one(".today"))


def figures(text, pattern):
    found = re.search(pattern, text)
    return tuple(map(int, found.groups())) if found else (0,)


def miss(client, count):
    missed = [sur_question() for _each in range(count)]
    for asked in missed:
        answer(client, asked, "15")
    return missed


def take_quiz(client, slug, *, misses_first):
    for number in range(QUESTIONS):
        page = soup(client.get(f"/lessons/{slug}/quiz/", {"question": number + 1}))
        form = page.select_one("#question")
        paper = {name: form.select_one(f"[name={name}]")["value"] for name in ("seed", "sitting")}
        task = Quiz(lesson=slug, seed=paper["seed"], sitting=int(paper["sitting"])).task(number)
        typed = knowing(task)
        if misses_first and number == 0:
            typed = next(
                each
                for each in plausible_answers(task)
                if not is_right(task, lambda _, each=each: each)
            )
        client.post(form["action"], paper | {"number": number, "misses": 0, "answer": typed})
    if misses_first:
        client.post(form["action"], paper | {"afresh": 1})


def answer_somehow(client, asked, rng):
    """Gives whether the page said "Right!", and the hints taken."""
    hints = rng.choice([0, 0, 0, 0, 1, 2, 3])
    for number in range(1, hints + 1):
        answer(client, asked, [], hint=number)
    typed = right_answer(asked) if rng.random() < 0.7 else wrong_answer(asked)
    answer(client, asked, typed)
    if rng.random() < 0.2:
        # Back, and another answer.
        answer(client, asked, right_answer(asked))
    return bool(soup(client.get(asked.link)).select(".verdict.right")), hints


@pytest.mark.parametrize("seed", range(5))
def test_every_count_agrees_with_what_the_learner_saw(visitor, wait, seed):
    rng, tally = Random(seed), Counter()
    waiting, met, repeated = {each.id for each in miss(visitor, 1 + seed)}, set(), set()
    wait(minutes=60)
    planned = sum(map(int, re.findall(r"\d+", offer(visitor))))
    visitor.get("/en/today/")
    while (address := go_on(visitor)) != "/en/today/done/":
        assert sum(map(int, re.findall(r"\d+", offer(visitor)))) == planned - tally["asked"]
        page = visitor.get(address)
        if "practise" in address and rng.random() < 0.2:
            page = visitor.get(soup(page).select_one("form .minor a[hx-get]")["href"])
        asked = asked_on(page)
        wait(seconds=40)
        right, hints = answer_somehow(visitor, asked, rng)
        tally.update(asked=1, right=int(right), hinted=int(right and hints > 0))
        met.add(original := asked.repeats or asked.id)
        repeated |= {asked.repeats} - {""}
        if not right:
            waiting.add(original)
        elif not hints:
            waiting.discard(original)
        button = soup(visitor.get(asked.link)).select_one("[data-today]")
        assert button["data-today"] == f"{tally['asked']}/{planned}"

    told = " ".join(text for text, _is_gain in outcome(visitor))
    assert figures(told, r"Exercises: (\d+) right out of (\d+)") == (tally["right"], planned)
    assert figures(told, r"hint helped with (\d+)") == (tally["hinted"],)
    assert figures(told, r"put right (\d+)") == (len(repeated - waiting),)
    assert figures(told, r"(\d+) questions? will come back") == (len(met & waiting),)
    assert len(soup(visitor.get("/exercises/mistakes/")).select(".rows li")) == len(waiting)


def test_a_miss_that_is_put_right_is_counted_and_no_longer_promised(visitor):
    visitor.get("/today/?without=lesson")
    (missed,) = miss(visitor, 1)
    answer(visitor, missed.again(Flow.MIXED), "5")
    for _each in range(10):
        answer(visitor, sur_question(), "5")
    assert outcome(visitor)[1:] == [
        ("You put right 1 question that you had missed before.", True),
        ("Exercises: 11 right out of 12.", False),
    ]


def test_a_promise_goes_when_its_question_is_put_right_afterwards(visitor):
    visitor.get("/today/?without=lesson")
    missed = miss(visitor, 12)
    assert outcome(visitor)[-1][0].startswith("12 questions will come back")
    answer(visitor, missed[0].again(Flow.MISTAKES), "5")
    assert outcome(visitor)[-1][0].startswith("11 questions will come back")


@pytest.mark.parametrize("slug", ["jack-queen-king", "making-eleven", "common-mistakes"])
def test_no_count_holds_only_a_part_of_a_lessons_questions(visitor, slug):
    visitor.get(f"/lessons/{slug}/steps/")
    visitor.get("/today/")
    take_quiz(visitor, slug, misses_first=True)
    take_quiz(visitor, slug, misses_first=False)
    exercises = 0
    while go_on(visitor) == "/en/exercises/practise/":
        answer_rightly(visitor, "/exercises/sur/")
        exercises += 1
    told = " ".join(text for text, _is_gain in outcome(visitor))
    assert "You passed the lesson" in told
    assert figures(told, r"(\d+) right out of (\d+)") == ((exercises,) * 2 if exercises else (0,))
    waiting = len(soup(visitor.get("/exercises/mistakes/")).select(".rows li"))
    assert figures(told, r"(\d+) questions? will come back") == (waiting,) == (1,)


def test_a_puzzle_solved_with_a_hint_is_right_but_no_gain(visitor):
    analysed_rounds(visitor, [0], None)
    keep_a_mistake(Learner.objects.get().pk)
    visitor.get("/today/")
    while (address := go_on(visitor)) != "/en/today/done/":
        here = soup(visitor.get(address)).select_one("#table")["data-here"]
        visitor.post(here, {"hint": "idea"}, headers=HTMX)
        assert solve(visitor, here).select(".verdict.right")
    assert outcome(visitor)[:2] == [
        (
            "Mistakes from your games: 1 right out of 1 this time. A hint helped with 1.",
            False,
        ),
        ("Puzzles: 6 right out of 6. A hint helped with 6.", False),
    ]


def test_what_was_done_out_of_turn_is_no_longer_offered(visitor, wait):
    analysed_rounds(visitor, [0], None)
    keep_a_mistake(Learner.objects.get().pk)
    miss(visitor, 1)
    wait(minutes=20)
    first = visitor.get("/today/").url
    assert "1 position from your games" in offer(visitor)
    solve(visitor, "/puzzles/own/")
    assert "1 question that you missed, then 5 puzzles" in offer(visitor)
    assert answer_rightly(visitor, first).select("[data-today='1/6']")


def test_home_asks_for_no_more_once_the_last_answer_is_given(visitor):
    visitor.get("/today/?without=lesson")
    miss(visitor, 12)
    assert offer(visitor) == "Today’s practice is done See how today went"
    button = soup(visitor.get("/")).select_one(".hero .button")
    assert visitor.get(button["href"]).url == "/today/done/"


def test_practice_that_ended_before_midnight_is_not_todays(visitor, wait):
    wait(minutes=60)
    visitor.get("/today/?without=lesson")
    miss(visitor, 12)
    before = outcome(visitor)
    assert offer(visitor).startswith("Today’s practice is done")
    wait(minutes=10)
    assert offer(visitor).startswith("Got five minutes?")
    assert words(soup(visitor.get("/en/today/done/")).h1) == "Yesterday’s practice"
    assert outcome(visitor) == before


def test_a_lesson_that_the_account_had_passed_does_not_hold_the_practice_up(visitor, stranger):
    sign_up(stranger)
    take_quiz(stranger, "the-game", misses_first=False)
    assert visitor.get("/today/").url == "/lessons/the-game/steps/"
    sign_in(visitor)
    assert go_on(visitor) == "/en/exercises/practise/"


@pytest.mark.parametrize(("earlier", "has_a_usual"), [(1, False), (2, False), (3, True)])
def test_a_round_or_two_make_no_usual(visitor, earlier, has_a_usual):
    analysed_rounds(visitor, [9] * earlier, None)
    solve(visitor)
    visitor.get("/today/")
    analysed_rounds(visitor, [1], None)
    solve(visitor, go_on(visitor))
    (told,) = [text for text, _is_gain in outcome(visitor) if "in this round" in text]
    assert ("usually" in told) == has_a_usual


def test_deleting_everything_leaves_no_practice_to_finish(visitor):
    visitor.get("/today/?without=lesson")
    miss(visitor, 1)
    delete_everything(visitor)
    assert soup(visitor.get("/en/exercises/")).select_one(".today h2").text == "Got five minutes?"
