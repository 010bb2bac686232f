"""The figures of the progress page that no single app has."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tutorial.exercises.mastery import Level
from tutorial.exercises.models import Attempt
from tutorial.exercises.skills import SkillRow
from tutorial.lessons.progress import Course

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
    rows = (
        Attempt.objects.filter(learner=learner, day__gte=days[0])
        .values_list("day")
        .annotate(answered=Count("*"), rightly=Count("right", filter=Q(right=True)))
    )
    counts = {day: (answered, right) for day, answered, right in rows}
    most = max([answered for answered, _right in counts.values()], default=1)
    chart = []
    for day in days:
        answered, right = counts.get(day, (0, 0))
        heights = (-(-BAR_HEIGHT * count // most) for count in (answered, right))
        chart.append(Day(day, answered, right, *heights))
    return chart


@dataclass(frozen=True)
class Step:
    why: str
    label: str
    url: str


def next_step(course: Course, skills: list[SkillRow], mistakes: int, has_tested: bool) -> Step:
    if mistakes >= 3:
        why = _("A few missed questions are waiting for another go.")
        return Step(why, _("Go through them"), reverse("exercises:next_mistake"))
    if (lesson := course.resume_at) and not course.knows_the_rules:
        return Step(_("Your next lesson is ready."), lesson.title, lesson.url)
    if any(row.skill.level < Level.MASTERED for row in skills):
        why = _("Mixed practice is the way to master every skill.")
        return Step(why, _("Practise"), reverse("exercises:practise"))
    if not has_tested:
        why = _("You have mastered every skill. Prove it.")
        return Step(why, _("Final test"), reverse("exercises:test"))
    if lesson:
        return Step(_("Your next lesson is ready."), lesson.title, lesson.url)
    return Step(_("All that is left is to play."), _("Practice table"), reverse("table:lobby"))
