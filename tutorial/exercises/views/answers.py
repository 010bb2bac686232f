"""A question's own address: opening it, taking a hint, and answering."""

from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from game.serving.requests import SiteRequest
from game.wording.reading.text import read_number
from tutorial.exercises.progress.attempts import record_answer, record_hint
from tutorial.exercises.questions.question import Question
from tutorial.exercises.questions.sheet import Sheet, typed_answer
from tutorial.exercises.views.question_page import question_page


@require_http_methods(["GET", "HEAD", "POST"])
def question(request: SiteRequest, token: str) -> HttpResponse:
    asked = Question.from_signed(token)
    if request.method != "POST":
        return reopen(request, asked)
    return hint(request, asked) if "hint" in request.POST else answer(request, asked)


def reopen(request: SiteRequest, asked: Question) -> HttpResponse:
    return question_page(request, asked, Sheet.reopened(asked.task, typed_answer(request.GET)))


def hint(request: SiteRequest, asked: Question) -> HttpResponse:
    record_hint(request.ensure_learner(), asked, read_number(request.POST["hint"]) or 0)
    return question_page(request, asked, Sheet.resumed(asked.task, typed_answer(request.POST)))


def answer(request: SiteRequest, asked: Question) -> HttpResponse:
    sheet = Sheet.filled_in(asked.task, typed_answer(request.POST))
    if not sheet.verdict:
        return question_page(request, asked, sheet)
    attempt = record_answer(request.ensure_learner(), asked, sheet.typed, sheet.verdict)
    return question_page(request, asked, sheet, attempt)
