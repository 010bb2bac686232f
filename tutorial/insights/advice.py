"""What to do about the theme on which a learner loses most."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach import Theme
from tutorial.lessons.course import lessons
from tutorial.lessons.progress import Course
from tutorial.lessons.remedies import lesson_for
from tutorial.puzzles.models import OwnPosition


@dataclass(frozen=True)
class Remedy:
    label: str
    url: str


def remedies(learner: int | None, course: Course, theme: Theme) -> list[Remedy]:
    """The most useful first: a lesson not yet done, then own positions, then puzzles."""
    lesson = lessons()[lesson_for(theme)]
    reading = Remedy(_("Read the lesson “{title}”").format(title=lesson.title), lesson.url)
    practice = [Remedy(_("Solve puzzles on this"), reverse("puzzles:theme", args=[theme.value]))]
    if OwnPosition.objects.due(learner, theme).exists():
        url = reverse("puzzles:own", query={"theme": theme.value})
        practice.insert(0, Remedy(_("Try your own positions again"), url))
    return [*practice, reading] if lesson.slug in course.done else [reading, *practice]
