"""What only the host does: starting an evening, running it, and seeing guests in and out."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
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
from game.wording.sentences import say
from tutorial.circles import membership
from tutorial.evenings import hosting
from tutorial.evenings.board import Board
from tutorial.evenings.forms import GuestForm, LateGuestsForm, NewEveningForm
from tutorial.evenings.hosting import Desk
from tutorial.evenings.log import Guest
from tutorial.evenings.models import Evening
from tutorial.evenings.tournament import Tournament
from tutorial.evenings.views.watching import live_page


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SiteRequest, circle_id: UUID | None = None) -> HttpResponse:
    """From a circle, it starts with the members' names, and its games count there."""
    learner, data = request.find_learner(), request.POST if request.method == "POST" else None
    if circle_id:
        roster = membership.read(circle_id)
        scorer, names = roster.member(learner), [each.name for each in roster.inside if each.name]
        form = NewEveningForm(data, roster.circle.rules, names)
        context: dict[str, object] = {"circle": roster.circle, "me": scorer}
    else:
        scorer, form = None, NewEveningForm(data, REFEREES_RULES.of(request))
        context = {"evenings": Evening.objects.hosted_by(learner).with_first_entries()}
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
    shown = _guest(evening.replay(), guest_key)
    is_renamed = request.method == "POST" and "has_left" not in request.POST
    form = GuestForm(request.POST if is_renamed else None, initial={"name": shown.name})
    if request.method == "POST" and not form.errors:
        try:
            with hosting.changing(evening_id, evening.host_id) as desk:
                _change(request, desk, _guest(desk.tournament, guest_key), form)
            return redirect(evening)
        except ValidationError as refusal:
            if not is_renamed:
                raise PermissionDenied(refusal.messages[0]) from None
            form.add_error("name", refusal)
    context = {"section": "referee", "evening": evening, "guest": shown}
    return form_page(request, "evenings/guest.html", form, context)


def _change(request: SiteRequest, desk: Desk, changed: Guest, form: GuestForm) -> None:
    name = isolated(changed.name)
    if form.is_bound:
        desk.rename(changed, form.cleaned_data["name"])
    elif request.POST["has_left"]:
        desk.see_off(changed)
        messages.success(request, say(_("{name} has left. Their results stay."), name=name))
    else:
        desk.add([changed.name])
        messages.success(request, say(_("In the tournament now: {names}."), names=name))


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
