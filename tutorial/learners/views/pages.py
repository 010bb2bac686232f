"""The home page and the progress page."""

from django.db.models import Count, Q
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from game.table.listing import summaries, with_move_counts
from game.table.models import Game
from game.web.pages import personal_page
from game.web.requests import SiteRequest
from tutorial.exercises.attempts import standing_of
from tutorial.exercises.planning import open_mistakes
from tutorial.exercises.runs import bests
from tutorial.exercises.skills import skill_rows
from tutorial.learners.progress import next_step, recent_days
from tutorial.lessons.progress import Course

RECENT_GAMES = 5


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "learners/home.html", {"course": Course.of(request)})


@require_safe
def progress(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    course, standing = Course.of(request), standing_of(learner)
    skills, mistakes, best = skill_rows(standing), open_mistakes(learner).count(), bests(learner)
    finished = Game.objects.filter(owner=learner, place__isnull=False).exclude(level="")
    days = recent_days(learner)
    context = {
        "course": course,
        "standing": standing,
        "skills": skills,
        "mistakes": mistakes,
        "bests": best,
        "days": days,
        "was_active": any(day.answered for day in days),
        "games": finished.aggregate(played=Count("*"), won=Count("place", filter=Q(place=0))),
        "recent_games": summaries(with_move_counts(finished)[:RECENT_GAMES]),
        "step": next_step(course, skills, mistakes, has_tested="test" in best),
    }
    return personal_page(request, "learners/progress.html", context)
