"""The home page and the progress page."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from game.table.models import Participation
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.exercises.progress.skills import skill_rows
from tutorial.insights.report import play_report
from tutorial.insights.today.plan import Profile
from tutorial.learners.next_steps import ways_on
from tutorial.puzzles.glicko import Rating
from tutorial.puzzles.models import PuzzleAttempt

DAYS = 14
BAR_HEIGHT = 100


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "learners/home.html", {"steps": ways_on(request)})


@require_safe
def progress(request: SiteRequest) -> HttpResponse:
    profile = Profile.of(request)
    learner = profile.learner
    standing, days = Standing.objects.of(learner), recent_days(learner)
    rating = PuzzleAttempt.objects.rating_of(learner)
    rounds = Participation.objects.of(learner).finished().played_here().one_a_round()
    context = {
        **play_report(profile),
        "course": profile.course,
        "standing": standing,
        "skills": [row for row in skill_rows(standing) if row.skill.answered],
        "rating": None if rating == Rating() else rating,
        "days": days,
        "was_active": any(day.answered for day in days),
        "games": rounds.played_and_won(),
    }
    return personal_page(request, "learners/progress.html", context)


@dataclass(frozen=True)
class Day:
    date: date
    answered: int
    right: int
    #: The heights of its bar and of the bar's right answers, out of BAR_HEIGHT.
    height: int
    right_height: int


def recent_days(learner: int | None) -> list[Day]:
    today = timezone.localdate()
    days = [today - timedelta(days=back) for back in reversed(range(DAYS))]
    counts = ExerciseAttempt.objects.by_day(learner, since=days[0])
    most = max([answered for answered, _right in counts.values()], default=1)
    chart = []
    for day in days:
        answered, right = counts.get(day, (0, 0))
        heights = (-(-BAR_HEIGHT * count // most) for count in (answered, right))
        chart.append(Day(day, answered, right, *heights))
    return chart
