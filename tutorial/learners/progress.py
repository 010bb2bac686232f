"""The figures of the progress page that no single app has."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils import timezone

from tutorial.exercises.models import ExerciseAttempt

DAYS = 14
BAR_HEIGHT = 100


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
