"""A lesson's three questions, one to a screen, and the stars that they earn."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.rules.ruleset import Rules
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.serving.pages import STALE, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.wording.reading.text import read_number
from game.wording.rulesets import differences
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds.kind import Kind
from tutorial.exercises.kinds.sur import Sur
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.progress.scoring import count_answer
from tutorial.lessons.course import TO_A_REAL_TABLE, lesson_or_404, lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH, Completion, Mark, Quiz
from tutorial.lessons.page import place_on_the_bar
from tutorial.lessons.progress import Course, keep_place
from tutorial.lessons.quizzes.plan import recipes
from tutorial.lessons.quizzes.written import Written
from tutorial.questions.answering import Entry, Question, take_answer
from tutorial.questions.models import Source
from tutorial.questions.sheet import Sheet, typed_answer
from tutorial.questions.task import Task, Verdict

SUR_SWITCHES = ("jack_sur", "last_deal_sur")


class QuizForm(forms.Form):
    """Which questions a form was drawn from."""

    seed = forms.SlugField(max_length=SEED_LENGTH)
    sitting = forms.IntegerField(min_value=0)


class AnswerForm(QuizForm):
    number = forms.IntegerField(min_value=0, max_value=QUESTIONS - 1)
    #: How many the form knew of, which tells a second try from a repeat.
    misses = forms.IntegerField(min_value=0)


@require_http_methods(["GET", "HEAD", "POST"])
def quiz(request: SiteRequest, slug: str) -> HttpResponse:
    lesson = lesson_or_404(slug, lessons())
    if request.method != "POST":
        stored = Quiz.objects.stored_or_new(request.find_learner(), slug, _seed(request, lesson))
        asked = (read_number(request.GET.get("question", "")) or 0) - 1
        number = asked if asked in range(QUESTIONS) else stored.first_open
        if number is None:
            return _result_page(request, lesson, stored)
        return _question_page(request, lesson, stored, number)
    form = QuizForm(request.POST) if "afresh" in request.POST else AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if isinstance(form, AnswerForm):
        response = take_answer(request, QuizQuestion(lesson, **form.cleaned_data))
    else:
        response = _afresh(request, lesson, **form.cleaned_data)
    keep_place(request, response, lesson, len(lesson.steps) + 1)
    return response


@dataclass
class QuizQuestion(Question[ExerciseAttempt, None]):
    has_a_second_try = True

    lesson: Lesson
    seed: str
    sitting: int
    number: int
    misses: int

    def judge(self, request: SiteRequest) -> tuple[None, Entry]:
        """Whatever is sent is kept, since all three questions are drawn from the log."""
        typed = typed_answer(request.POST)
        self.task = self._quiz_of(request.find_learner()).task(self.number)
        return None, Entry(typed, Sheet.filled_in(self.task, typed).verdict, stage=self.misses)

    def attempt_of(self, learner: int) -> ExerciseAttempt:
        self.quiz = self._quiz_of(learner)
        if self.quiz.pk is None:
            self.quiz.save()
        asked = self.quiz.question_id(self.number)
        return ExerciseAttempt.objects.at(learner, asked).first() or ExerciseAttempt(
            learner_id=learner, source=Source.LESSON, question_id=asked
        )

    def stage(self, attempt: ExerciseAttempt) -> int:
        return Mark.of(attempt).misses

    def count(self, attempt: ExerciseAttempt, verdict: Verdict) -> None:
        quiz = self.quiz
        if isinstance(self.task, Kind):
            difficulty = recipes()[quiz.lesson][self.number].difficulty
            attempt.exercise = asked = Exercise(self.task, difficulty, id=attempt.question_id)
            count_answer(attempt, asked, verdict)
        quiz.marks[self.number] = Mark.of(attempt)
        if quiz.is_flawless and not quiz.passed_at:
            quiz.passed_at = attempt.answered_at
            quiz.save()
        if quiz.has_enough_stars:
            Completion.objects.get_or_create(learner_id=quiz.learner_id, lesson=quiz.lesson)

    def reply(
        self, request: SiteRequest, sent: None, attempt: ExerciseAttempt | None
    ) -> HttpResponse:
        if not wants_fragment(request):
            return redirect(f"{_address(request, self.number)}#question-now")
        assert attempt
        self.quiz.marks[self.number] = Mark.of(attempt)
        return _question_page(request, self.lesson, self.quiz, self.number)

    def _quiz_of(self, learner: int | None) -> Quiz:
        quiz = Quiz.objects.stored_or_new(learner, self.lesson.slug, self.seed)
        if (quiz.seed, quiz.sitting) != (self.seed, self.sitting):
            raise TryLater(_("You have other questions by now. Reload the page."), STALE)
        return quiz


def _afresh(request: SiteRequest, lesson: Lesson, seed: str, sitting: int) -> HttpResponse:
    with writing_for(learner := request.ensure_learner()):
        stored = Quiz.objects.stored_or_new(learner, lesson.slug, seed)
        if stored.sitting == sitting:
            stored.sitting += 1
            stored.save()
    return redirect(_address(request, 0))


def _question_page(request: SiteRequest, lesson: Lesson, stored: Quiz, number: int) -> HttpResponse:
    sheet, mark = stored.sheet(number), stored.marks[number]
    if sheet.second_try and isinstance(sheet.task, Written):
        # Its usual hint is a link, which would lead away from the questions.
        sheet = replace(sheet, second_try=(lesson.said_at(sheet.task.passage.partition("#")[2]),))
    context = place_on_the_bar(lesson, len(lesson.steps) + number + 1) | {
        "lesson": lesson,
        "quiz": stored,
        "number": number,
        "mark": mark,
        "sheet": sheet,
        "here": _address(request, number),
        "onward": _address(request, number + 1),
        "differences": _differences(sheet.task, LEARNERS_RULES.of(request)),
    }
    return personal_page(request, "lessons/quiz.html", context, fragment="question")


def _result_page(request: SiteRequest, lesson: Lesson, stored: Quiz) -> HttpResponse:
    course = Course.of(request)
    context = place_on_the_bar(lesson, len(lesson.steps) + QUESTIONS + 1) | {
        "lesson": lesson,
        "quiz": stored,
        "course": course,
        "is_done": lesson.slug in course.done,
        "ends_the_path": lesson.slug in TO_A_REAL_TABLE and course.knows_the_rules,
        "next": course.lesson_after(lesson.slug),
    }
    return personal_page(request, "lessons/stars.html", context)


def _address(request: SiteRequest, number: int) -> str:
    """After the last question come any that are still open, and then the stars."""
    return f"{request.path}?question={number + 1}" if number < QUESTIONS else request.path


def _differences(task: Task[Any], own: Rules) -> list[str]:
    """What the reader's rules say of each switch that would change whether this is a sur."""
    if not isinstance(task, Sur):
        return []

    def decides(switch: str) -> bool:
        rules = replace(task.rules, **{switch: getattr(own, switch)})
        return replace(task, rules=rules).solution() != task.solution()

    return differences(own, task.rules, filter(decides, SUR_SWITCHES))


def _seed(request: SiteRequest, lesson: Lesson) -> str:
    """Until an answer is stored, the browser's own secret keeps a reload from changing them."""
    get_token(request)
    return salted_hmac(lesson.slug, request.META["CSRF_COOKIE"]).hexdigest()[:SEED_LENGTH]
