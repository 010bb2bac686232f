"""Asking a question, and taking its hints and answer."""

from random import Random

from django.core.signing import BadSignature
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from game.language.reading import read_number
from game.web.chosen_rules import LEARNERS_RULES
from game.web.errors import Missing
from game.web.pages import REFUSED, go_to, personal_page
from game.web.requests import SiteRequest, wants_fragment
from tutorial.exercises.attempts import attempt_at, record_answer, record_hint, standing_of
from tutorial.exercises.kind import Difficulty
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.planning import AnyKind, Planner, asked_again, open_mistakes
from tutorial.exercises.question import SALT, Flow, Question
from tutorial.exercises.sheet import Sheet, typed_answer


@require_safe
def new_of_kind(request: SiteRequest, slug: str) -> HttpResponse:
    level = read_number(request.GET.get("level", ""))
    difficulty = next((each for each in Difficulty if each == level), None)
    planner = _planner(request)
    response = _show(request, planner.new_question(_kind(slug), difficulty), planner.standing)
    return LEARNERS_RULES.remember(request, response)


@require_safe
def next_of_kind(request: SiteRequest, slug: str) -> HttpResponse:
    planner = _planner(request)
    return _show(request, planner.next_of_kind(_kind(slug)), planner.standing)


@require_safe
def practise(request: SiteRequest) -> HttpResponse:
    planner = _planner(request)
    return _show(request, planner.most_needed(), planner.standing)


@require_safe
def next_mistake(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    if missed := open_mistakes(learner).first():
        return _show(request, asked_again(missed, Flow.MISTAKES), standing_of(learner))
    return go_to(request, reverse("exercises:mistakes"))


@require_http_methods(["GET", "HEAD", "POST"])
def question(request: SiteRequest, token: str) -> HttpResponse:
    asked = unsigned(token)
    if request.method != "POST":
        learner = request.find_learner()
        return _show(request, asked, standing_of(learner), attempt_at(learner, asked))

    typed = typed_answer(request.POST)
    if "hint" in request.POST:
        number = read_number(request.POST["hint"]) or 0
        attempt, standing = record_hint(request.ensure_learner(), asked, number)
        sheet = Sheet(asked.task, typed)
    else:
        sheet = Sheet.filled_in(asked.task, typed)
        if sheet.verdict is None:
            learner = request.find_learner()
            return _show(request, asked, standing_of(learner), attempt_at(learner, asked), sheet)
        attempt, standing = record_answer(request.ensure_learner(), asked, typed, sheet.verdict)
    if attempt.answered_at and not wants_fragment(request) and is_on_record(sheet, attempt):
        return redirect(request.path)
    return replace_url(_show(request, asked, standing, attempt, sheet), request.path)


def unsigned(token: str, salt: str = SALT) -> Question:
    try:
        return Question.from_signed(token, salt)
    except BadSignature as error:
        raise Missing(
            _("This question's link is cut short or was made by another site.")
        ) from error


def is_on_record(sheet: Sheet, attempt: Attempt) -> bool:
    """False for an answer that came after the first, which is the one that stands."""
    return sheet.verdict is None or list(sheet.typed) == attempt.answer


def stored_sheet(asked: Question, attempt: Attempt) -> Sheet:
    if attempt.answer:
        return Sheet.filled_in(asked.task, attempt.answer)
    return Sheet.revealed(asked.task)


def _show(
    request: SiteRequest,
    asked: Question,
    standing: Standing,
    attempt: Attempt | None = None,
    sheet: Sheet | None = None,
) -> HttpResponse:
    sheet = sheet or Sheet(asked.task)
    came_late = False
    if attempt and attempt.answered_at:
        came_late = not is_on_record(sheet, attempt)
        if came_late or sheet.verdict is None:
            sheet = stored_sheet(asked, attempt)
    hints_taken = attempt.hints if attempt else 0
    context = {
        "question": asked,
        "link": request.path if request.method == "POST" else asked.link,
        "sheet": sheet,
        "attempt": attempt,
        "came_late": came_late,
        "standing": standing,
        "hints": asked.task.hints()[:hints_taken] if hints_taken else (),
        "next_hint": hints_taken + 1,
        "next_url": _next_url(asked),
        "difficulties": list(Difficulty),
    }
    status = REFUSED if sheet.error else 200
    return personal_page(
        request, "exercises/question.html", context, fragment="question", status=status
    )


def _next_url(asked: Question) -> str:
    match asked.flow:
        case Flow.MIXED:
            return reverse("exercises:practise")
        case Flow.MISTAKES:
            return reverse("exercises:next_mistake")
        case Flow.CHOSEN_LEVEL:
            level = {"level": int(asked.difficulty)}
            return reverse("exercises:kind", args=[asked.task.slug], query=level)
        case Flow.KIND:
            return reverse("exercises:next_of_kind", args=[asked.task.slug])


def _planner(request: SiteRequest) -> Planner:
    return Planner.of(request.find_learner(), Random(), LEARNERS_RULES.of(request))


def _kind(slug: str) -> AnyKind:
    if slug not in KINDS:
        raise Missing(_("There is no exercise by that name."))
    return KINDS[slug]
