"""A lesson's three questions. Its own page is the same for everyone, and fetches these apart."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.serving.errors import NotFound
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from tutorial.exercises.questions.sheet import typed_answer
from tutorial.lessons.course import lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH, Quiz
from tutorial.lessons.page import neighbours
from tutorial.lessons.progress import keep_place
from tutorial.lessons.quizzes import answering
from tutorial.lessons.quizzes.forms import AnswerForm, QuestionSetForm


@require_http_methods(["GET", "HEAD", "POST"])
def quiz(request: SiteRequest, slug: str) -> HttpResponse:
    if (lesson := lessons().get(slug)) is None:
        raise NotFound(_("There is no lesson by that name."))
    if request.method != "POST":
        return show(request, lesson)
    response = afresh(request, lesson) if "afresh" in request.POST else answer(request, lesson)
    keep_place(request, response, lesson)
    return response


def show(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    stored = Quiz.objects.stored_or_new(request.find_learner(), lesson.slug, _seed(request, lesson))
    return _page(request, lesson, stored, "quiz", range(QUESTIONS))


def answer(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    if not (form := AnswerForm(request.POST)).is_valid():
        raise BadRequest
    number, misses = form.cleaned_data["number"], form.cleaned_data["misses"]
    asked, typed = form.asked(lesson), typed_answer(request.POST)
    stored = answering.answer(request.ensure_learner(), asked, number, misses, typed)
    if not wants_fragment(request):
        return redirect(f"{request.path}#question-{number}-now")
    return _page(request, lesson, stored, "answered", range(number, number + 1))


def afresh(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    if not (form := QuestionSetForm(request.POST)).is_valid():
        raise BadRequest
    stored = answering.start_afresh(request.ensure_learner(), form.asked(lesson))
    if not wants_fragment(request):
        return redirect(request.path)
    return _page(request, lesson, stored, "quiz", range(QUESTIONS))


def _page(
    request: SiteRequest, lesson: Lesson, stored: Quiz, fragment: str, numbers: range
) -> HttpResponse:
    context = {
        "lesson": lesson,
        "next": neighbours(lesson)[1],
        "quiz": stored,
        "questions": [(number, stored.mark(number), stored.sheet(number)) for number in numbers],
    }
    return personal_page(request, "lessons/quiz.html", context, fragment=fragment)


def _seed(request: SiteRequest, lesson: Lesson) -> str:
    """Until an answer is stored, the browser's own secret keeps a reload from changing them."""
    get_token(request)
    return salted_hmac(lesson.slug, request.META["CSRF_COOKIE"]).hexdigest()[:SEED_LENGTH]
