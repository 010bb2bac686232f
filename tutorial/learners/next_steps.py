"""What a returning visitor can go on with, the most pressing first."""

from collections.abc import Set
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.friends.agenda import AgendaItem, agenda
from game.serving.requests import SiteRequest
from game.table.models import (
    GameKind,
    Participation,
    Player,
    StoredMatch,
    ways_played_here,
    ways_to_resume,
)
from game.table.seats import Seat
from tutorial.guided import real_cards
from tutorial.insights.today.offer import todays_offer
from tutorial.insights.today.plan import Profile

Way = StoredMatch.Way


@dataclass(frozen=True)
class NextStep:
    why: str
    label: str
    url: str
    detail: str | None = None
    #: Leads to the same end by another way.
    other_url: str | None = None


def ways_on(request: SiteRequest) -> list[NextStep]:
    """Empty for a newcomer."""
    learner, profile = request.find_learner(), Profile.of(request)
    kinds, played_here = Player.objects.kinds_of(learner), ways_played_here()
    own_games = {kind for kind in kinds if kind.is_dealt and kind.way in played_here}
    friends, open_game = agenda(learner, kinds), _open_game(learner, own_games)
    in_order = [
        _with_a_friend(friends, awaits_reader=True),
        open_game,
        _with_a_friend(friends, awaits_reader=False),
        _today(request, profile),
        _real_cards(learner, own_games),
        None if open_game else _new_game(bool(own_games) or profile.course.knows_the_rules),
    ]
    steps = list(filter(None, in_order))
    is_newcomer = [step.url for step in steps] == [reverse("guided:first")]
    return [] if is_newcomer else steps


def _with_a_friend(entries: list[AgendaItem], *, awaits_reader: bool) -> NextStep | None:
    for entry in entries:
        if entry.awaits_reader == awaits_reader:
            return NextStep(entry.status, entry.title, entry.url)
    return None


def _open_game(learner: int | None, kinds: Set[GameKind]) -> NextStep | None:
    ways = ways_to_resume(kinds)
    if ways and (part := Participation.objects.of(learner).going_on().played_as(*ways).first()):
        url = part.round.get_absolute_url()
        return NextStep(_("Your game is waiting"), _("Back to the table"), url)
    return None


def _today(request: SiteRequest, profile: Profile) -> NextStep | None:
    if not profile.has_begun:
        return None
    offer = todays_offer(request, profile)
    return NextStep(offer.heading, offer.label, offer.url, offer.contents, offer.other_url)


def _real_cards(learner: int | None, kinds: Set[GameKind]) -> NextStep | None:
    if any(kind.way == Way.REAL_CARDS for kind in kinds):
        latest = Participation.objects.of(learner).played_as(Way.REAL_CARDS).first()
        if latest and latest.place is not None and real_cards.slips(Seat(latest)):
            return NextStep(
                _("This time without a slip"), _("No-help game"), reverse("guided:real")
            )
    elif any(kind.way == Way.FIRST_HAND and kind.has_ended for kind in kinds):
        return NextStep(_("Now with no help"), _("No-help game"), reverse("guided:real"))
    return None


def _new_game(knows_how: bool) -> NextStep:
    if knows_how:
        return NextStep(_("Shall we play?"), _("New game"), reverse("table:lobby"))
    return NextStep(_("Shall we play?"), _("Play your first hand"), reverse("guided:first"))
