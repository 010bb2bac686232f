"""The pages and addresses that choose an exercise to ask."""

from random import Random

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.errors import NotFound
from game.serving.pages import go_to, personal_page
from game.serving.requests import SiteRequest
from game.wording.reading.text import read_number
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import AnyKind, Difficulty
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.exercises.progress.planning import Planner
from tutorial.exercises.progress.skills import skill_rows
from tutorial.exercises.views.answers import question_page
from tutorial.questions.sheet import Sheet

MISTAKES_A_PAGE = 20


@require_safe
def new_of_kind(request: SiteRequest, slug: str) -> HttpResponse:
    level = read_number(request.GET.get("level", ""))
    difficulty = next((each for each in Difficulty if each == level), None)
    planner = _planner(request)
    asked = planner.new_question(_kind(slug), difficulty)
    return LEARNERS_RULES.remember(request, _ask(request, asked, planner.standing))


@require_safe
def next_of_kind(request: SiteRequest, slug: str) -> HttpResponse:
    planner = _planner(request)
    return _ask(request, planner.next_of_kind(_kind(slug)), planner.standing)


@require_safe
def practise(request: SiteRequest) -> HttpResponse:
    planner, skipped = _planner(request), KINDS.get(request.GET.get("skipped", ""))
    asked = planner.instead_of(skipped) if skipped else planner.most_needed()
    return _ask(request, asked, planner.standing)


@require_safe
def next_mistake(request: SiteRequest) -> HttpResponse:
    """One pass down the list of mistakes, and then back to it."""
    after = request.GET.get("after", "").replace("\0", "")  # PostgreSQL refuses a NUL.
    if missed := ExerciseAttempt.objects.missed_after(request.find_learner(), after).first():
        return _ask(request, missed.exercise.again(Flow.MISTAKES))
    return go_to(request, reverse("exercises:mistakes"))


def _ask(request: SiteRequest, asked: Exercise, standing: Standing | None = None) -> HttpResponse:
    return question_page(request, asked, Sheet(asked.task), standing=standing)


def _planner(request: SiteRequest) -> Planner:
    return Planner.of(request.find_learner(), Random(), LEARNERS_RULES.of(request))


def _kind(slug: str) -> AnyKind:
    if slug not in KINDS:
        raise NotFound(_("There is no exercise by that name."))
    return KINDS[slug]


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return LEARNERS_RULES.remember(request, personal_page(request, "exercises/index.html", {}))


@require_safe
def drills(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    standing = Standing.objects.of(learner)
    context = {
        "standing": standing,
        "skills": skill_rows(standing),
        "mistakes": ExerciseAttempt.objects.missed_by(learner).count(),
        "bests": Run.objects.bests(learner),
    }
    page = personal_page(request, "exercises/drills.html", context)
    return LEARNERS_RULES.remember(request, page)


@require_safe
def mistakes(request: SiteRequest) -> HttpResponse:
    missed = ExerciseAttempt.objects.missed_by(request.find_learner())
    page = Paginator(missed, MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(attempt, attempt.exercise.again(Flow.MISTAKES)) for attempt in page]
    return personal_page(request, "exercises/mistakes.html", {"page": page, "rows": rows})
