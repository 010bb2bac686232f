"""What the home page offers to go on with."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.friends.agenda import agenda
from game.serving.requests import SiteRequest
from game.table.models import GameKind, Participation, Player, ways_played_here, ways_to_resume
from tutorial.insights.today.offer import todays_offer
from tutorial.insights.today.plan import Profile
from tutorial.insights.today.practice import Practice
from tutorial.lessons.progress import Course


@dataclass(frozen=True)
class NextStep:
    heading: str
    detail: str
    label: str
    url: str


def next_step(request: SiteRequest) -> NextStep | None:
    """The most pressing thing. None for a player with nothing begun, whose next thing is a game."""
    return next(_in_order(request), None)


def _in_order(request: SiteRequest) -> Iterator[NextStep]:
    """Lazily, so that nothing is read for what comes after the first."""
    learner, to_the_table = request.find_learner(), _("Back to the table")
    kinds = Player.objects.kinds_of(learner)
    friends = agenda(learner, kinds)
    for game in friends:
        if game.awaits_reader:
            yield NextStep(game.status, game.title, to_the_table, game.url)
    course = Course.of(request)
    if course.has_begun and not course.knows_the_rules:
        yield from _on_the_path(course)
    if url := _open_game(learner, kinds):
        yield NextStep(_("Your game is waiting"), "", to_the_table, url)
    for game in friends:
        yield NextStep(game.title, game.status, to_the_table, game.url)
    if (practice := Practice.todays(request)) and not practice.is_over:
        offer = todays_offer(request, Profile.of(request))
        yield NextStep(offer.heading, offer.contents, offer.label, offer.url)
    if course.has_begun:
        yield from _on_the_path(course)
    elif not any(kind.is_dealt for kind in kinds):
        promise = _("Pasur 11, in ten minutes. No sign-up.")
        label = _("Play your first hand")
        yield NextStep(_("Learn Chahar Barg"), promise, label, reverse("guided:first"))


def _on_the_path(course: Course) -> Iterator[NextStep]:
    if stop := course.resume_at:
        yield NextStep(stop.title, _("This is your next step."), _("Carry on"), stop.url)


def _open_game(learner: int | None, kinds: Set[GameKind]) -> str | None:
    played_here = ways_played_here()
    ways = ways_to_resume(kind for kind in kinds if kind.is_dealt and kind.way in played_here)
    if ways and (part := Participation.objects.of(learner).going_on().played_as(*ways).first()):
        return part.round.get_absolute_url()
    return None
