"""A learner's own play, laid out for the progress page."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach import Theme
from game.table.forms import LEVEL_NAMES
from game.wording.coaching import theme_name
from game.wording.sentences import say
from tutorial.insights.landmarks import landmarks
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.strength import (
    WEAKEST_LEVEL,
    Strength,
    figure_for,
    nearest_to,
    place_on_scale,
)
from tutorial.insights.today.plan import Profile
from tutorial.lessons.course import lesson_for, lessons
from tutorial.lessons.progress import Course
from tutorial.puzzles.models import OwnPosition

#: The rest of the themes are folded away.
LEAKS_SHOWN = 3
#: Out of 100, so that a marker at either end of the scale is drawn whole.
SCALE_MARGIN = 3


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


@dataclass(frozen=True)
class Gauge:
    """A strength among the levels. Places are out of 100, from the weak end."""

    verdict: str
    place: int
    band_start: int
    band_width: int

    @staticmethod
    def of(strength: Strength) -> "Gauge":
        end, start = map(_place, strength.cost_interval)
        return Gauge(_verdict(strength), _place(strength.cost), start, end - start)


def play_report(profile: Profile) -> dict[str, Any]:
    """The context of `insights/_own_play.html`."""
    play = profile.play
    if (strength := play.strength) is None:
        return {"play": play}
    theme = play.weakest_theme
    leaks = [(theme_name(leak.theme), leak) for leak in play.leaks]
    return {
        "play": play,
        "strength": strength,
        "gauge": Gauge.of(strength),
        "levels": [
            (LEVEL_NAMES[mark.level], figure_for(mark.cost), _place(mark.cost))
            for mark in landmarks()
        ],
        "lost": fmean(play.losses),
        "next_up": LEVEL_NAMES[strength.next_up.level],
        "leaks": leaks[:LEAKS_SHOWN],
        "smaller_leaks": leaks[LEAKS_SHOWN:],
        "longest_bar": max((max(leak.own, leak.next_up) for leak in play.leaks), default=1),
        "weakest": theme and theme_name(theme),
        "remedies": remedies(profile.learner, profile.course, theme) if theme else [],
        "columns": _columns(play),
    }


def _place(cost: float) -> int:
    """Each level stands in the middle of its equal share of the scale."""
    place = round(100 * (place_on_scale(cost) + 0.5) / len(landmarks()))
    return min(max(place, SCALE_MARGIN), 100 - SCALE_MARGIN)


def _verdict(strength: Strength) -> str:
    strongest, weakest = (LEVEL_NAMES[nearest_to(cost).level] for cost in strength.cost_interval)
    if weakest == strongest:
        return say(_("You play at the level “{level}”."), level=weakest)
    if strength.figure < WEAKEST_LEVEL:
        return say(_("So far you play at most at the level “{level}”."), level=strongest)
    told = _("You play somewhere between “{weakest}” and “{strongest}”.")
    return say(told, weakest=weakest, strongest=strongest)


def _columns(play: OwnPlay) -> list[tuple[int, int]]:
    """Each round's whole points lost, and its height out of 100."""
    tallest = max(1, *play.losses)
    return [(round(lost), round(100 * lost / tallest)) for lost in play.losses]
