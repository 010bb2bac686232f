"""The list of exercises and the list of a learner's mistakes."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from game.rules.codes import unseated
from game.rules.ruleset import HOME, ONLINE
from game.web.chosen_rules import LEARNERS_RULES
from game.web.pages import personal_page
from game.web.requests import SiteRequest
from tutorial.exercises.attempts import standing_of
from tutorial.exercises.kinds import SLIPS
from tutorial.exercises.planning import asked_again, open_mistakes
from tutorial.exercises.question import Flow
from tutorial.exercises.runs import bests
from tutorial.exercises.skills import skill_rows

MISTAKES_A_PAGE = 20


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    standing, rules = standing_of(learner), unseated(LEARNERS_RULES.of(request))
    context = {
        "standing": standing,
        "skills": skill_rows(standing),
        "mistakes": open_mistakes(learner).count(),
        "bests": bests(learner),
        "rules": rules,
        "rule_sets": list(dict.fromkeys([ONLINE, HOME, rules])),
    }
    return LEARNERS_RULES.remember(request, personal_page(request, "exercises/index.html", context))


@require_safe
def mistakes(request: SiteRequest) -> HttpResponse:
    missed = open_mistakes(request.find_learner())
    page = Paginator(missed, MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    rows = [
        {
            "attempt": attempt,
            "again": asked_again(attempt, Flow.MISTAKES),
            "slips": [SLIPS[slug] for slug in attempt.slips],
        }
        for attempt in page
    ]
    return personal_page(request, "exercises/mistakes.html", {"page": page, "rows": rows})
