"""A learner's own play, laid out for the progress page."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach import Theme
from game.table.characters import NAMES, OF_LEVEL
from game.wording.coaching import theme_name
from game.wording.sentences import say
from tutorial.insights.landmarks import landmarks
from tutorial.insights.strength import FEWEST_TO_TELL, Strength, place_on_scale
from tutorial.insights.today.plan import Profile
from tutorial.lessons.course import lesson_for, lessons
from tutorial.lessons.progress import Course
from tutorial.puzzles.models import OwnPosition

#: Out of 100, so that a marker at either end of the scale is drawn whole.
SCALE_MARGIN = 3


class Remedy(NamedTuple):
    label: str
    url: str


def remedy_for(learner: int | None, course: Course, theme: Theme) -> Remedy:
    """Its lesson if that is not done, or else own positions that are due, or else its puzzles."""
    lesson = lessons()[lesson_for(theme)]
    if lesson.slug not in course.done:
        return Remedy(_("Read the lesson “{title}”").format(title=lesson.title), lesson.url)
    if OwnPosition.objects.due(learner, theme).exists():
        url = reverse("puzzles:own", query={"theme": theme.value})
        return Remedy(_("Fix the mistakes from your games"), url)
    return Remedy(_("Solve puzzles on this"), reverse("puzzles:theme", args=[theme.value]))


class GaugeBot(NamedTuple):
    name: str
    face: str
    is_nearest: bool


@dataclass(frozen=True)
class Gauge:
    """A strength among the bots. Places are out of 100, from the weak end."""

    verdict: str
    bots: list[GaugeBot]
    place: int
    band_start: int
    band_width: int

    @staticmethod
    def of(strength: Strength) -> "Gauge":
        faces = [OF_LEVEL[mark.level] for mark in landmarks()]
        nearest = OF_LEVEL[strength.nearest.level]
        bots = [GaugeBot(str(NAMES[face]), face, face == nearest) for face in faces]
        verdict = say(_("So far, you play most like {name}."), name=NAMES[nearest])
        end, start = map(_place, strength.cost_interval)
        return Gauge(verdict, bots, _place(strength.cost), start, end - start)


def play_report(profile: Profile) -> dict[str, Any]:
    """The context of `insights/_own_play.html`."""
    play = profile.play
    if play.strength is None or play.rounds_needed:
        played = [number < len(play.measured) for number in range(FEWEST_TO_TELL)]
        return {"play": play, "rounds_played": played}
    theme = play.weakest_theme
    return {
        "play": play,
        "gauge": Gauge.of(play.strength),
        "weakest": theme and theme_name(theme),
        "remedy": theme and remedy_for(profile.learner, profile.course, theme),
    }


def _place(cost: float) -> int:
    """Each level stands in the middle of its equal share of the scale."""
    place = round(100 * (place_on_scale(cost) + 0.5) / len(landmarks()))
    return min(max(place, SCALE_MARGIN), 100 - SCALE_MARGIN)
