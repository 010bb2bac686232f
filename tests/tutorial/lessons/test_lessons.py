import re

import pytest
from django.test import Client

from tests.lessons import mark_as_read, quiz_forms
from tests.oracle import right_answers
from tests.pages import HTMX, soup
from tutorial.exercises.kinds import KINDS, SLIPS
from tutorial.lessons.blocks import Try, Worked
from tutorial.lessons.course import lessons, pages
from tutorial.lessons.fields import LessonError
from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.models import Quiz
from tutorial.lessons.steppers import RoundSteps
from tutorial.questions.position import position_of

PART_ONE = """
    the-game at-a-glance making-eleven jack-queen-king sur scoring a-full-round
    common-mistakes test-yourself start-playing faq about-these-rules
""".split()


def lesson_of(body):
    return parse_lesson(1, "draft", f"---\ntitle: t\nsummary: s\nminutes: 2\n---\n{body}\n")


def test_the_course_has_its_lessons_and_enough_to_try():
    assert list(lessons())[:12] == PART_ONE
    assert sum(block.tries for slug in PART_ONE for block in lessons()[slug].blocks) >= 60
    assert len(lessons()) == 20
    assert sum(block.tries for lesson in lessons().values() for block in lesson.blocks) >= 110


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("```example\ntable: 2H 4D\nplay: 2H\n```", "twice"),
        ("```example\ntable: KS KD QS QD JH JD\nplay: 2H\n```", "cannot reach"),
        ("```example\ntable: 2H 4D\nplay: 5S\ntakes: 2H\n```", "rules give '2H 4D'"),
        ("```example\ntable: 2H 4D KS\nplay: 5S\nsur: 5\n```", "rules give '0'"),
        ("```example\ntable: 6H\nplay: 5S\nrefuse: 6H\n```", "is legal"),
        ("```example\ntable: 6H\nplay: 5S\ncolour: red\n```", "colour"),
        ("```try sur\ntable: JH\ncard: JS\nexpect: 15\n```", "do not accept"),
        ("```try clubs\nclubs: 7 7\n```", "13 clubs"),
        ("```try capture\ntable: 6H\n```", "card is missing"),
        ("```round\ndeck: 6H 2D KS QS 5S\nmoves: 5S\n```", "must"),
        ("```poem\n```", "poem"),
        ("So `5+2+4=12`.", "wrong"),
        ("Take `5X`.", "5X"),
        ("[a link](page:nowhere)", "nowhere"),
    ],
)
def test_an_illegal_position_or_a_wrong_result_is_refused_with_its_line(body, cause):
    with pytest.raises(LessonError, match=f"draft, line 6: .*{cause}"):
        lesson_of(body)


def test_raw_html_stays_text():
    assert "<script>" not in lesson_of("<script>alert(1)</script>").parts[0]


def test_every_link_into_a_lesson_finds_its_paragraph(visitor):
    links = [
        f"/lessons/{each.taught_at.replace('#', '/#')}"
        for each in (*KINDS.values(), *SLIPS.values())
    ]
    read = {lesson.url: soup(visitor.get(lesson.url)) for lesson in pages().values()}
    for url, page in read.items():
        assert page.select(".contents a, .rules-sheet")
        links += [url + a["href"] for a in page.select(".contents a")]
        links += [a["href"] for a in page.select("article > :not(.actions) a[href^='/lessons/']")]
    for link in links:
        url, _, anchor = link.partition("#")
        assert read[url].find(id=anchor or "main"), link


def test_every_thing_to_try_is_answered_in_place_with_a_reason(visitor):
    for lesson in pages().values():
        assert not soup(visitor.get(lesson.url)).select(".verdict")
        for number, block in enumerate(lesson.blocks, 1):
            if isinstance(block, Try) and not isinstance(block, Worked):
                query = {"try": number, "answer": typed_solution(block.task)}
                reply = soup(visitor.get(lesson.url, query, headers=HTMX))
                assert len(reply.select(f"#try-{number} .verdict.right p")) >= 2, (
                    lesson.slug,
                    number,
                )


def typed_solution(task):
    if task.slug in KINDS:
        return right_answers(task.slug, position_of(task), task.rules)[0]
    return re.split("[ :+]", str(task.solution()))


def test_a_wrong_answer_gets_a_hint_and_once_more_asks_another(visitor):
    def tried(**query):
        return soup(visitor.get("/lessons/common-mistakes/", {"try": 1, **query}, headers=HTMX))

    first = tried(answer="nothing")
    assert not first.select(".verdict, [name=afresh]")
    assert [len(first.select(f".second-try .pips .{each}")) for each in ("full", "empty")] == [3, 8]
    assert first.select_one("[name=missed]")
    assert tried(answer="nothing", missed=1).select_one(".verdict.wrong")
    other = lessons()["common-mistakes"].blocks[0].variant(1)
    offered = tried(afresh=1, missed=1).select("input[name=answer], [name=missed]")
    assert [each["value"] for each in offered] == list(map(str, other.table))
    assert tried(variant=1, answer=typed_solution(other)).select_one(".verdict.right")


def test_once_more_keeps_the_point_of_every_thing_to_try():
    for lesson in lessons().values():
        for block in lesson.blocks:
            if isinstance(block, Try) and block.tries:
                task, other = block.task, block.variant(1)
                assert other not in (None, task), (lesson.slug, task)
                if task.slug in KINDS:
                    assert (other.gist, other.rules) == (task.gist, task.rules), task
                    assert task.main_slip in {None, *other.exposes()}, task


def test_each_task_says_what_to_tap_when_it_first_comes(visitor):
    for lesson in lessons().values():
        tasks = {each.task.slug for each in lesson.blocks if isinstance(each, Try) and each.tries}
        assert len(soup(visitor.get(lesson.url)).select(".try .how-to")) == len(tasks)


def test_without_javascript_the_answer_comes_in_the_whole_lesson(visitor):
    page = soup(visitor.get("/lessons/faq/", {"try": 1, "answer": "KH", "missed": 1}))
    assert len(page.select(".verdict")) == len(page.select("#try-1 .verdict.wrong")) == 1
    assert page.h1


def test_the_full_round_is_the_guides():
    stepper = lessons()["a-full-round"].blocks[0]
    assert isinstance(stepper, RoundSteps)
    assert str(stepper.moves[0]) == "5S:2H+4D"
    scores = stepper.states[-1].result().scores
    assert [[line.points for line in score.lines] for score in scores] == [
        [7, 3, 2, 2, 2, 5],
        [0, 0, 0, 2, 2, 10],
    ]


def test_any_legal_move_at_a_stop_is_answered(visitor):
    def chose(**pick):
        query = {"try": 1, "step": 0, "chose": 1, **pick}
        return soup(visitor.get("/lessons/a-full-round/", query, headers=HTMX))

    assert chose(card="5S", take=["2H", "4D"]).select_one("[name=step]")["value"] == "2"
    assert (
        "هر کارتی را می‌شود بازی کرد" in chose(card="7C", take="4D").select_one(".message.calm").text
    )
    assert "۵ + ۸ = ۱۳" in chose(card="5S", take="8H").select_one(".message").text


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("try=", 404),
        ("try=99", 404),
        ("try=²", 404),
        ("try=1&step=-1", 200),
        ("try=1&step=999&chose=1", 200),
    ],
)
def test_a_mangled_query_is_no_fault(visitor, query, status):
    assert visitor.get(f"/lessons/a-full-round/?{query}").status_code == status


def test_a_lesson_is_the_same_for_everyone_and_revalidates(
    visitor, stranger, django_assert_num_queries
):
    mark_as_read(visitor, "sur")
    with django_assert_num_queries(0):
        page = visitor.get("/lessons/sur/")
    assert page.content == stranger.get("/lessons/sur/").content
    assert "csrf" not in page.text
    assert visitor.get("/lessons/sur/", headers={"If-None-Match": page["ETag"]}).status_code == 304


@pytest.mark.parametrize(
    "headers", [{}, {"Origin": "https://elsewhere.example"}, {"Origin": "null"}]
)
def test_another_site_cannot_answer_a_lessons_question(db, headers):
    client = Client(enforce_csrf_checks=True)
    response = client.post("/lessons/sur/quiz/", next(quiz_forms("sur")), headers=headers)
    assert response.status_code == 403
    assert "guest" not in response.cookies
    assert not Quiz.objects.exists()
