"""A lesson's three questions. Its own page is the same for everyone, and fetches these apart."""

from collections.abc import Iterable
from dataclasses import dataclass

from django import forms
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.serving.errors import NotFound, TryLater
from game.serving.locks import writing_for
from game.serving.pages import STALE, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds.kind import Kind
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.progress.scoring import count_answer
from tutorial.lessons.course import lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH, Completion, Mark, Quiz
from tutorial.lessons.page import neighbours
from tutorial.lessons.progress import keep_place
from tutorial.lessons.quizzes.plan import recipes
from tutorial.questions.answering import Entry, Question, take_answer
from tutorial.questions.models import Source
from tutorial.questions.sheet import Sheet, typed_answer
from tutorial.questions.task import Verdict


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
    if (lesson := lessons().get(slug)) is None:
        raise NotFound(_("There is no lesson by that name."))
    if request.method != "POST":
        stored = Quiz.objects.stored_or_new(request.find_learner(), slug, _seed(request, lesson))
        return _page(request, lesson, stored, "quiz", range(QUESTIONS))
    form = QuizForm(request.POST) if "afresh" in request.POST else AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    if isinstance(form, AnswerForm):
        response = take_answer(request, QuizQuestion(lesson, **form.cleaned_data))
    else:
        response = _afresh(request, lesson, **form.cleaned_data)
    keep_place(request, response, lesson)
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
            Completion.objects.get_or_create(learner_id=quiz.learner_id, lesson=quiz.lesson)

    def reply(
        self, request: SiteRequest, sent: None, attempt: ExerciseAttempt | None
    ) -> HttpResponse:
        if not wants_fragment(request):
            return redirect(f"{request.path}#question-{self.number}-now")
        assert attempt
        self.quiz.marks[self.number] = Mark.of(attempt)
        return _page(request, self.lesson, self.quiz, "answered", [self.number])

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
    if not wants_fragment(request):
        return redirect(request.path)
    return _page(request, lesson, stored, "quiz", range(QUESTIONS))


def _page(
    request: SiteRequest, lesson: Lesson, stored: Quiz, fragment: str, numbers: Iterable[int]
) -> HttpResponse:
    context = {
        "lesson": lesson,
        "next": neighbours(lesson)[1],
        "quiz": stored,
        "questions": [(number, stored.marks[number], stored.sheet(number)) for number in numbers],
    }
    return personal_page(request, "lessons/quiz.html", context, fragment=fragment)


def _seed(request: SiteRequest, lesson: Lesson) -> str:
    """Until an answer is stored, the browser's own secret keeps a reload from changing them."""
    get_token(request)
    return salted_hmac(lesson.slug, request.META["CSRF_COOKIE"]).hexdigest()[:SEED_LENGTH]
