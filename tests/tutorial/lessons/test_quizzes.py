from functools import cache

import pytest
from django.utils import translation

from tests.combinations import EVERY_COMBINATION
from tests.pages import HTMX, downloaded, soup
from tests.tutorial.lessons import quiz_learners as learners
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import merge_guest
from tutorial.lessons.course import TO_A_REAL_TABLE, lessons
from tutorial.lessons.models import ENOUGH_STARS, QUESTIONS, Completion, Quiz
from tutorial.lessons.quizzes.plan import recipes
from tutorial.lessons.quizzes.written import written_in

PAPERS = 200 if EVERY_COMBINATION else 20
URL = "/lessons/sur/quiz/"


@cache
def papers(lesson):
    return learners.papers(lesson, PAPERS)


def test_every_lesson_has_three_questions():
    assert {slug: len(three) for slug, three in recipes().items()} == dict.fromkeys(
        lessons(), QUESTIONS
    )


def test_written_questions_match_in_both_languages_and_lead_to_their_passage():
    anchors = {f"{slug}#{p.anchor}" for slug, each in lessons().items() for p in each.passages}
    persian, english = (
        [(each.passage, len(each.option)) for each in written_in(code)] for code in ("fa", "en")
    )
    assert persian == english
    assert {passage for passage, _options in persian} <= anchors
    for each in written_in("fa") + written_in("en"):
        assert all([each.prompt(), each.explain(0), *each.facts((), None, None)["options"]])


@pytest.mark.parametrize("lesson", recipes())
def test_who_knows_passes_and_who_guesses_does_not(lesson):
    guessers = learners.guessers_pass_rate(papers(lesson), each=20)
    scraping = learners.guessers_pass_rate(papers(lesson), each=20, stars=ENOUGH_STARS)
    print(f"{lesson}: {guessers:.1%} of guessers get three stars, and {scraping:.1%} pass")
    assert learners.pass_rate(papers(lesson), learners.knowing) == 1
    assert guessers < 0.1
    assert scraping < (0.25 if lesson in TO_A_REAL_TABLE else 0.4)


@pytest.mark.parametrize(
    ("slip", "lesson"), [(slip, each) for slip, all_ in learners.MISTAKES.items() for each in all_]
)
def test_each_of_the_five_mistakes_is_stopped_by_its_lessons(slip, lesson):
    passing = learners.pass_rate(papers(lesson), learners.believing(slip))
    print(f"{slip} in {lesson}: {passing:.1%} get three stars")
    assert passing <= 0.1


@pytest.mark.parametrize("lesson", recipes())
def test_new_questions_are_new_and_alike_in_both_languages(lesson):
    def asked(sitting):
        return [Quiz(lesson=lesson, seed="a", sitting=sitting).task(n) for n in range(QUESTIONS)]

    first = asked(0)
    for before, after in zip(first, asked(1), strict=True):
        assert unshuffled(before) != unshuffled(after)
    with translation.override("en"):
        assert [each.solution() for each in asked(0)] == [each.solution() for each in first]


def unshuffled(task):
    return (task.ask, set(task.option)) if task.slug == "choice" else task


def question(client, number):
    return soup(client.get(URL, {"question": number + 1}))


def fields_of(client, number=None):
    """Of a question's form, or else of the one beside the stars."""
    page = soup(client.get(URL)) if number is None else question(client, number)
    form = page.select_one("main form")
    return {each["name"]: each["value"] for each in form.select("[type=hidden]")}


def send(client, number, *, right=True, times=1, headers=HTMX):
    fields = fields_of(client, number)
    task = Quiz(lesson="sur", seed=fields["seed"], sitting=int(fields["sitting"])).task(number)
    knowing = learners.knowing(task)
    wrong = next(each for each in learners.plausible_answers(task) if each != knowing)
    for _ in range(times):
        reply = client.post(URL, fields | {"answer": knowing if right else wrong}, headers=headers)
    return reply


def stars_on_the_path(client):
    return [each["data-stars"] for each in soup(client.get("/lessons/")).select(".path .stars")]


def test_two_stars_finish_a_lesson_and_a_worse_go_takes_none_away(visitor):
    for rights, best in [
        ((True, False, True), "2"),
        ((False, False, True), "2"),
        ((True,) * 3, "3"),
    ]:
        for number, right in enumerate(rights):
            send(visitor, number, right=right)
            send(visitor, number)
        result = soup(visitor.get(URL))
        assert result.select_one(".stars")["data-stars"] == str(sum(rights))
        assert result.select("[data-passed]")
        assert stars_on_the_path(visitor) == [best]
        visitor.post(URL, fields_of(visitor) | {"afresh": 1})


def test_three_right_answers_pass_the_lesson_and_count_once_in_the_trainer(visitor):
    assert fields_of(visitor, 0)["seed"] == fields_of(visitor, 0)["seed"]
    assert not Quiz.objects.exists()
    for number in range(QUESTIONS):
        assert Completion.objects.exists() == (number == ENOUGH_STARS)
        assert soup(visitor.get(URL)).select_one("[name=number]")["value"] == str(number)
        onward = soup(send(visitor, number, times=2)).select_one(".onward")["href"]
    result = soup(visitor.get(onward))
    assert result.select_one("[data-passed] + .button")["href"] == "/lessons/scoring/steps/"
    assert result.select_one(".stars")["data-stars"] == "3"
    assert all(question(visitor, number).select(".verdict.right") for number in range(QUESTIONS))
    assert Standing.objects.get().skill("sur").steps == 2
    assert stars_on_the_path(visitor) == ["3"]
    (exported,) = downloaded(visitor)["quizzes"]
    assert exported["lesson"] == "sur"
    assert exported["passed_at"]


def test_a_miss_gets_a_hint_then_the_answer_and_new_questions_can_still_pass(visitor):
    hinted = soup(send(visitor, 0, right=False, times=2))
    assert hinted.select(".second-try")
    assert not hinted.select(".verdict")
    assert soup(visitor.get(URL)).select(".second-try")
    assert soup(send(visitor, 0, right=False)).select(".verdict.wrong")
    send(visitor, 1, right=False)
    assert soup(send(visitor, 1)).select(".verdict.right")
    send(visitor, 2)
    result = soup(visitor.get(URL))
    assert (result.select_one(".stars")["data-stars"], result.select("[data-passed]")) == ("1", [])
    assert not Completion.objects.exists()
    assert [each.right for each in ExerciseAttempt.objects.order_by("pk")] == [False, False, True]

    stale, afresh = fields_of(visitor, 0), fields_of(visitor)
    for _ in range(2):
        visitor.post(URL, afresh | {"afresh": 1})
    assert (Quiz.objects.get().sitting, Quiz.objects.get().passed_at) == (1, None)
    assert visitor.post(URL, stale | {"answer": "5"}).status_code == 409
    for number in range(QUESTIONS):
        assert send(visitor, number, headers={}).url == f"{URL}?question={number + 1}#question-now"
    visitor.post(URL, fields_of(visitor) | {"afresh": 1})
    assert Quiz.objects.get().passed_at


@pytest.mark.parametrize("damage", [{"number": 3}, {"seed": "x" * 99}, {"sitting": "a"}])
def test_a_damaged_form_is_refused(visitor, damage):
    assert visitor.post(URL, fields_of(visitor, 0) | damage).status_code == 400


def test_a_merge_keeps_every_pass(db):
    guest, account = (Learner.objects.create().pk for _ in range(2))
    for learner, passes in ((guest, ["sur", "faq"]), (account, ["scoring", "faq"])):
        for lesson in ("sur", "scoring", "faq"):
            passed_at = "2026-01-01T00:00Z" if lesson in passes else None
            Quiz.objects.create(learner_id=learner, lesson=lesson, passed_at=passed_at)
    merge_guest(guest, account)
    assert Quiz.objects.passed_by(account).count() == 3
