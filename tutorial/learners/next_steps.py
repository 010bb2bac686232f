"""What a returning visitor can go on with, the most pressing first."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.friends.agenda import agenda
from game.serving.requests import SiteRequest
from game.table.models import Participation, StoredMatch
from game.table.seats import Seat
from tutorial.guided import real_cards
from tutorial.insights.today.offer import todays_offer
from tutorial.insights.today.plan import Profile
from tutorial.lessons.progress import Course


@dataclass(frozen=True)
class NextStep:
    why: str
    label: str
    url: str
    detail: str | None = None
    #: Leads to the same end by another way.
    other_url: str | None = None


def _friend_who_waits(request: SiteRequest) -> NextStep | None:
    return _with_friends(request, awaits_reader=True)


def _friend_to_wait_for(request: SiteRequest) -> NextStep | None:
    return _with_friends(request, awaits_reader=False)


def _with_friends(request: SiteRequest, *, awaits_reader: bool) -> NextStep | None:
    for entry in agenda(request.find_learner()):
        if entry.awaits_reader == awaits_reader:
            return NextStep(entry.status, entry.title, entry.url)
    return None


def _open_game(request: SiteRequest) -> NextStep | None:
    games = Participation.objects.of(request.find_learner()).played_here()
    if part := games.to_resume().newest_first().first():
        url = part.round.get_absolute_url()
        return NextStep(_("Your game is waiting"), _("Back to the table"), url)
    return None


def _today(request: SiteRequest) -> NextStep | None:
    if not (profile := Profile.of(request)).has_begun:
        return None
    offer = todays_offer(request, profile)
    return NextStep(offer.heading, offer.label, offer.url, offer.contents, offer.other_url)


def _real_cards(request: SiteRequest) -> NextStep | None:
    games = Participation.objects.of(request.find_learner())
    latest = games.played_as(StoredMatch.Way.REAL_CARDS).first()
    if not latest and games.played_as(StoredMatch.Way.FIRST_HAND).finished().exists():
        return NextStep(_("Now with no help"), _("Real cards"), reverse("guided:real"))
    if latest and latest.place is not None and real_cards.slips(Seat(latest)):
        return NextStep(_("This time without a slip"), _("Real cards"), reverse("guided:real"))
    return None


def _new_game(request: SiteRequest) -> NextStep | None:
    games = Participation.objects.of(request.find_learner()).played_here()
    if games.to_resume().exists():
        return None
    if games.exists() or Course.of(request).knows_the_rules:
        return NextStep(_("Shall we play?"), _("New game"), reverse("table:lobby"))
    return NextStep(_("Shall we play?"), _("Play your first hand"), reverse("guided:first"))


_IN_ORDER: list[Callable[[SiteRequest], NextStep | None]] = [
    _friend_who_waits,
    _open_game,
    _friend_to_wait_for,
    _today,
    _real_cards,
    _new_game,
]


def ways_on(request: SiteRequest) -> list[NextStep]:
    """Empty for a newcomer."""
    steps = [step for find in _IN_ORDER if (step := find(request))]
    is_newcomer = [step.url for step in steps] == [reverse("guided:first")]
    return [] if is_newcomer else steps
