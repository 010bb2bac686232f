"""The list of exercises and the list of a learner's mistakes."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from game.rules.codes import unseated
from game.rules.ruleset import HOME, ONLINE
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from tutorial.exercises.exercise import Flow
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.exercises.progress.skills import skill_rows

MISTAKES_A_PAGE = 20


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    standing, rules = Standing.objects.of(learner), unseated(LEARNERS_RULES.of(request))
    context = {
        "standing": standing,
        "skills": skill_rows(standing),
        "mistakes": ExerciseAttempt.objects.missed_by(learner).count(),
        "bests": Run.objects.bests(learner),
        "rules": rules,
        "rule_sets": list(dict.fromkeys([ONLINE, HOME, rules])),
    }
    return LEARNERS_RULES.remember(request, personal_page(request, "exercises/index.html", context))


@require_safe
def mistakes(request: SiteRequest) -> HttpResponse:
    missed = ExerciseAttempt.objects.missed_by(request.find_learner())
    page = Paginator(missed, MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(attempt, attempt.exercise.again(Flow.MISTAKES)) for attempt in page]
    return personal_page(request, "exercises/mistakes.html", {"page": page, "rows": rows})
