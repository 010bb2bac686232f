"""What only the host does: starting an evening, running it, and seeing guests in and out."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.serving import limits
from game.serving.chosen_rules import REFEREES_RULES
from game.serving.errors import NotFound
from game.serving.pages import form_page
from game.serving.requests import SiteRequest
from game.wording.names import isolated
from game.wording.sentences import paragraph, say
from tutorial.circles import membership
from tutorial.circles.models import Member
from tutorial.evenings import hosting
from tutorial.evenings.board import Board
from tutorial.evenings.forms import GuestForm, LateGuestsForm, LeavingForm, NewEveningForm
from tutorial.evenings.hosting import Desk, Setup
from tutorial.evenings.log import Guest
from tutorial.evenings.models import Evening
from tutorial.evenings.tournament import Tournament
from tutorial.evenings.views.watching import live_page


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SiteRequest, circle_id: UUID | None = None) -> HttpResponse:
    """From a circle, it starts with the members' names, and its games count there."""
    learner = request.find_learner()
    if circle_id is None:
        hosted = Evening.objects.hosted_by(learner).with_first_entries()
        return _start(request, Setup((), REFEREES_RULES.of(request)), evenings=hosted)
    roster = membership.read(circle_id)
    scorer, names = roster.member(learner), [each.name for each in roster.inside if each.name]
    return _start(request, Setup(names, roster.circle.rules), scorer, circle=roster.circle)


@require_http_methods(["GET", "HEAD", "POST"])
def again(request: SiteRequest, evening_id: UUID) -> HttpResponse:
    """A new one, which starts with this one's people and choices."""
    last = hosting.own(evening_id, request.find_learner())
    was = last.replay()
    # A team of three is the last in a list.
    by_size = sorted((was.lineups[team] for team in was.present), key=len)
    names = [name for lineup in by_size for name in was.names(lineup)]
    scorer = Member.objects.of(last.host_id).inside().filter(pk=last.scorer_id or 0).first()
    setup = Setup(names, last.rules, last.is_knockout, stages=was.plan.stages)
    return _start(request, setup, scorer, is_again=True, circle=scorer and scorer.circle)


def _start(
    request: SiteRequest,
    usual: Setup,
    scorer: Member | None = None,
    *,
    is_again: bool = False,
    **context: object,
) -> HttpResponse:
    form = NewEveningForm(
        request.POST if request.method == "POST" else None, usual, is_again=is_again
    )
    if not form.is_valid():
        return form_page(request, "evenings/new.html", form, context | {"section": "referee"})
    host = request.ensure_learner()
    limits.EVENING_CHANGES.count_or_refuse(host)
    return redirect(hosting.start(host, form.setup(), form.cleaned_data["evening"], scorer))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: SiteRequest, evening_id: UUID) -> HttpResponse:
    if request.method != "POST":
        evening = hosting.own(evening_id, request.find_learner())
        return live_page(request, "host", evening, is_for_the_room=True)
    with hosting.changing(evening_id, request.find_learner()) as desk:
        if "stop" in request.POST:
            desk.stop()
        # A repeat of the form names a step that has been taken.
        elif request.POST.get("go_on") == desk.tournament.step:
            desk.go_on()
    return redirect(desk.evening)


@require_http_methods(["GET", "HEAD", "POST"])
def guests(request: SiteRequest, evening_id: UUID) -> HttpResponse:
    evening = hosting.own(evening_id, request.find_learner())
    form = LateGuestsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with hosting.changing(evening_id, evening.host_id) as desk:
                desk.add(names := form.cleaned_data["names"])
            added = list(map(isolated, names))
            messages.success(request, say(_("In the tournament now: {names}."), names=added))
            return redirect(evening)
        except ValidationError as no_room:
            form.add_error("names", no_room)
    context = {"section": "referee", "evening": evening, "board": Board(evening)}
    return form_page(request, "evenings/guests.html", form, context)


@require_http_methods(["GET", "HEAD", "POST"])
def guest(request: SiteRequest, evening_id: UUID, guest_key: str) -> HttpResponse:
    evening = hosting.own(evening_id, request.find_learner())
    tournament = evening.replay()
    shown = _guest(tournament, guest_key)
    posted = request.POST if request.method == "POST" else None
    is_leaving = "has_left" in request.POST
    leaving = LeavingForm(posted if is_leaving else None)
    naming = GuestForm(None if is_leaving else posted, initial={"name": shown.name})
    if (form := leaving if is_leaving else naming).is_valid():
        try:
            with hosting.changing(evening_id, evening.host_id) as desk:
                changed = _guest(desk.tournament, guest_key)
                if is_leaving:
                    messages.success(request, _come_or_go(desk, changed, **form.cleaned_data))
                else:
                    desk.rename(changed, form.cleaned_data["name"])
            return redirect(evening)
        except ValidationError as refusal:
            form.add_error(None, refusal)
    here = (each for each in tournament.guests.values() if not each.has_left)
    context = {
        "section": "referee",
        "evening": evening,
        "is_over": tournament.is_over,
        "guest": shown,
        "leaves_a_partner": shown.team not in tournament.out
        and len(tournament.partners_of(shown)) == 1,
        "free": [isolated(each.name) for each in here if tournament.is_free(each)],
        "leaving": leaving,
        "naming": naming,
    }
    return form_page(request, "evenings/guest.html", form, context)


def _come_or_go(desk: Desk, guest: Guest, has_left: bool, substitute: str | None) -> str:
    """Gives what to tell the host, with any team that it has changed."""
    before = desk.tournament.lineups
    if has_left:
        desk.see_off(guest, substitute)
        news = say(_("{name} has left. Their results stay."), name=isolated(guest.name))
    else:
        desk.bring_back(guest)
        news = say(_("In the tournament now: {names}."), names=isolated(guest.name))
    now = desk.tournament
    changed = (now.names(keys) for team, keys in now.lineups.items() if keys != before.get(team))
    together = _("{names} are now a team.")
    return paragraph(news, *(say(together, names=list(map(isolated, each))) for each in changed))


def _guest(tournament: Tournament, key: str) -> Guest:
    if key not in tournament.guests:
        raise NotFound(_("This tournament has no such guest."))
    return tournament.guests[key]


@require_POST
def remove(request: SiteRequest, evening_id: UUID) -> HttpResponse:
    with hosting.changing(evening_id, request.find_learner()) as desk:
        desk.evening.delete()
    messages.success(request, _("The tournament is deleted."))
    return redirect("evenings:new")
