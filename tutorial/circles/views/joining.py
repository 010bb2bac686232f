"""The ways into a circle: making one, its code, its link, and a game that has just ended."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.friends.room import Person
from game.serving import limits
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.errors import NotFound
from game.serving.languages import in_the_readers_language
from game.serving.pages import TOO_MANY, form_page, personal_page
from game.serving.requests import SiteRequest
from game.table.views.access import seat_or_404
from tutorial.circles import calls, membership
from tutorial.circles.forms import CodeForm, NewCircleForm, PersonForm
from tutorial.circles.models import Circle, Member


def _posted(request: SiteRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _as_last_time(learner: int | None) -> Person:
    latest = Member.objects.of(learner).exclude(name=None).order_by("pk").last()
    return latest.person if latest else Person.as_last_time(learner)


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: SiteRequest) -> HttpResponse:
    form = CodeForm(_posted(request))
    context = {"section": "table", "form": form, "own": calls.memberships(request.find_learner())}
    if form.is_valid():
        # Only wrong codes count, so a class behind one address is never refused for coming at once.
        guessers = (
            (limits.WRONG_CODES_BY_BROWSER, request.META.get("CSRF_COOKIE")),
            (limits.WRONG_CODES_BY_ADDRESS, limits.address_of(request)),
        )
        if "code" in form.cleaned_data["code"] and any(
            rate.is_used_up(who) for rate, who in guessers
        ):
            wait = _("Too many wrong codes. Wait a quarter of an hour, or ask for the link.")
            form.add_error("code", wait)
            return personal_page(request, "circles/index.html", context, status=TOO_MANY)
        if circle := Circle.objects.filter(**form.cleaned_data["code"]).first():
            return redirect(circle.join_path)
        for rate, who in guessers:
            rate.allows(who)
        form.add_error("code", _("No circle has that code. Check it, or ask if it has changed."))
    return form_page(request, "circles/index.html", form, context)


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SiteRequest) -> HttpResponse:
    name, face = _as_last_time(request.find_learner())
    form = NewCircleForm(_posted(request), initial={"own_name": name, "face": face})
    if not form.is_valid():
        return form_page(request, "circles/new.html", form, {"section": "table"})
    limits.NEW_CIRCLES.count_or_refuse(limits.address_of(request))
    chosen, rules = form.cleaned_data, LEARNERS_RULES.of(request)
    learner = request.ensure_learner()
    return redirect(
        membership.make(learner, chosen["name"], form.person(), rules, chosen["circle"])
    )


@require_http_methods(["GET", "HEAD", "POST"])
@in_the_readers_language
def join(request: SiteRequest, secret: str) -> HttpResponse:
    """Only a POST asks to join, so a messenger's preview does not."""
    circle = _with_secret(Circle.objects.filter(secret=secret).first(), secret)
    learner = request.find_learner()
    own = Member.objects.of(learner).filter(circle=circle).first()
    if own and (own.is_inside or (own.is_asking and request.method != "POST")):
        return redirect(circle)
    form = PersonForm(
        _posted(request), initial=(own.person if own else _as_last_time(learner))._asdict()
    )
    if form.is_valid():
        limits.JOINS.count_or_refuse(limits.address_of(request))
        learner = request.ensure_learner()
        try:
            with membership.changing(circle.id, learner) as roster:
                _with_secret(roster.circle, secret)
                roster.join(learner, form.person())
            return redirect(circle)
        except ValidationError as namesake:
            form.add_error("name", namesake)
    context = {"section": "table", "circle": circle, "me": own}
    return form_page(request, "circles/join.html", form, context)


def _with_secret(circle: Circle | None, secret: str) -> Circle:
    if circle is None or circle.secret != secret:
        raise NotFound(_("This link to a circle no longer works. Ask for the new one."))
    return circle


@require_POST
def from_a_game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    people = {each.learner_id for each in seat.players if each.learner_id}
    if not (seat.mode.is_live and seat.match.has_ended and len(people) > 1):
        raise PermissionDenied(_("A circle is offered to people who have finished a game by link."))
    form = PersonForm(
        {"name": request.POST.get("name", seat.player.name), "face": seat.player.face}
    )
    try:
        if not form.is_valid():
            raise ValidationError(form.errors["name"].as_data())
        limits.NEW_CIRCLES.count_or_refuse(limits.address_of(request))
        return redirect(membership.make_from_a_game(seat, form.person()))
    except ValidationError as refusal:
        messages.error(request, refusal.messages[0])
        return redirect(seat)
