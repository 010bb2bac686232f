"""Keeping a circle: who is in it and under what name, its rules and its code."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.errors import NotFound
from game.serving.pages import form_page
from game.serving.requests import SiteRequest
from game.wording.names import isolated
from game.wording.sentences import say
from tutorial.circles import membership
from tutorial.circles.forms import AdmitForm, NamesForm, PersonForm, SettingsForm
from tutorial.circles.membership import NoSuchCircle, Roster
from tutorial.circles.models import Member


@require_POST
def admit(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    """A button names those whom its page showed, so nobody is let in unseen."""
    learner, form = request.find_learner(), AdmitForm(request.POST)
    with membership.changing(circle_id, learner) as roster:
        roster.as_keeper(learner)
        if not form.is_valid():
            raise BadRequest
        asked = form.cleaned_data
        admitted = [each for each in roster.asking if each.pk in asked["admit"]]
        if admitted and (namesakes := roster.admit(admitted)):
            news = _("Still waiting, because the circle has that name already: {names}")
            names = _a_few([each.plain_name for each in namesakes])
            messages.warning(request, say(news, names=names))
        for asker in roster.asking:
            same = None
            if asker.pk == asked["same_person"]:
                known_as = asked["known_as"]
                same = roster.with_key(known_as) if known_as else roster.namesake(asker.plain_name)
            if same and not same.is_keeper and not same.is_asking:
                roster.admit_as(asker, same)
            elif asker.pk == asked["refuse"]:
                roster.remove(asker)
    return redirect(roster.circle)


@require_http_methods(["GET", "HEAD", "POST"])
def add_names(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    learner, roster = request.find_learner(), membership.read(circle_id)
    roster.as_keeper(learner)
    form = NamesForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        names = form.cleaned_data["names"]
        try:
            with membership.changing(circle_id, learner) as roster:
                roster.as_keeper(learner)
                news = roster.add(names)
        except PermissionDenied as refusal:
            form.add_error("names", refusal.args[0])
        else:
            known = [name for name in names if name not in news]
            for sentence, group in (
                (_("Added: {names}"), news),
                (_("In it already: {names}"), known),
            ):
                if group:
                    messages.success(request, say(sentence, names=_a_few(group)))
            return redirect(roster.circle)
    return form_page(
        request, "circles/add.html", form, {"section": "table", "circle": roster.circle}
    )


def _a_few(names: list[str], most: int = 6) -> list[str]:
    """A message travels in a cookie."""
    if len(names) <= most:
        return list(map(isolated, names))
    return [*map(isolated, names[: most - 1]), say(_("{count} more"), count=len(names) - most + 1)]


@require_http_methods(["GET", "HEAD", "POST"])
def member(request: SiteRequest, circle_id: UUID, number: int) -> HttpResponse:
    """Whom they have beaten, for all to see. They and the keeper can change their name here."""
    learner, form = request.find_learner(), None
    if request.method == "POST":
        with membership.changing(circle_id, learner) as roster:
            if (form := _change(request, roster, number)) is None:
                return redirect(roster.circle)
    roster = membership.read(circle_id)
    own, shown = _reader_and_member(roster, learner, number)
    opponents = roster.circle.members.filter(pk__in=list(shown.scores)).order_by("joined", "pk")
    context = {
        "section": "table",
        "circle": roster.circle,
        "me": own,
        "member": shown,
        "scores": [(each, shown.score_against(each)) for each in opponents],
        "heir": roster.heir(),
        "could_be": [each for each in roster.inside if not each.is_keeper],
    }
    form = form or PersonForm(initial=shown.person._asdict())
    if shown != own:
        form.fields["name"].label = _("Their name")
    return form_page(request, "circles/member.html", form, context)


def _reader_and_member(roster: Roster, learner: int | None, key: int) -> tuple[Member, Member]:
    own, shown = roster.member(learner), roster.with_key(key)
    if shown is None or (shown.is_asking and not own.is_keeper):
        raise NotFound(_("That person is no longer in the circle."))
    return own, shown


def _change(request: SiteRequest, roster: Roster, key: int) -> PersonForm | None:
    """Gives the form if it is refused."""
    learner, asked = request.find_learner(), request.POST
    # A second tap finds it done.
    if roster.member(learner) and "remove" in asked and not roster.with_key(key):
        return None
    own, shown = _reader_and_member(roster, learner, key)
    if "hand_on" in asked and shown.is_keeper:
        return None
    takes_over = shown == own and roster.keeper.is_long_gone
    if shown != own or ("hand_on" in asked and not takes_over):
        roster.as_keeper(learner)
    if "remove" in asked and shown != own:
        roster.remove(shown)
        messages.success(request, say(_("{name} is out of the circle."), name=shown.shown_name))
    elif "hand_on" in asked:
        if not (shown.is_inside and shown.learner_id):
            raise PermissionDenied(_("Only someone who has joined can keep the circle."))
        roster.hand_on(shown)
        messages.success(request, say(_("{name} now keeps the circle."), name=shown.shown_name))
    else:
        form = PersonForm(asked)
        try:
            if not form.is_valid():
                return form
            roster.rename(shown, form.person())
        except ValidationError as namesake:
            form.add_error("name", namesake)
            return form
    return None


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    learner, roster = request.find_learner(), membership.read(circle_id)
    roster.as_keeper(learner)
    if "old_code" in request.POST:
        with membership.changing(circle_id, learner) as roster:
            roster.as_keeper(learner)
            if roster.circle.code == request.POST["old_code"]:
                roster.change_the_code()
        messages.success(
            request, _("The circle has a new link and code. The old ones no longer work.")
        )
        return redirect(roster.circle)
    data = request.POST if request.method == "POST" else None
    form = SettingsForm(data, roster.circle, LEARNERS_RULES.of(request))
    if form.is_valid():
        with membership.changing(circle_id, learner) as roster:
            roster.as_keeper(learner)
            circle = roster.circle
            circle.name, circle.switches = form.cleaned_data["name"], form.chosen_rules().switches()
            circle.save(update_fields=["name", "switches"])
        return redirect(circle)
    context = {"section": "table", "circle": roster.circle}
    return form_page(request, "circles/settings.html", form, context)


@require_POST
def leave(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    """Also withdraws a request to join, and declines an invitation."""
    learner = request.find_learner()
    with membership.changing(circle_id, learner) as roster:
        if (own := roster.of(learner)) is None:
            raise NoSuchCircle
        roster.remove(own)
    messages.success(request, _("You are not in that circle now."))
    return redirect("circles:index")
