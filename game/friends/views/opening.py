"""Opening a table for several people."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from game.friends.forms import InviteForm, OnePhoneForm, TableForm
from game.friends.room import Person, last_on_one_phone, open_room, start_on_one_phone
from game.serving import limits
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.pages import form_page
from game.serving.requests import SiteRequest


@require_http_methods(["GET", "HEAD", "POST"])
def by_link(request: SiteRequest) -> HttpResponse:
    person = Person.as_last_time(request.find_learner())
    form = InviteForm(**_form_arguments(request, **person._asdict()))
    if form.is_valid():
        host, chosen = request.ensure_learner(), form.cleaned_data
        limits.NEW_GAMES.count_or_refuse(host)
        person, rules = Person(chosen["name"], chosen["face"]), form.chosen_rules()
        room = open_room(host, person, rules, chosen["hints"], chosen["game"])
        return form.remember_rules(request, redirect(room))
    return _page(request, "friends/new.html", form)


@require_http_methods(["GET", "HEAD", "POST"])
def on_one_phone(request: SiteRequest) -> HttpResponse:
    last = last_on_one_phone(request.find_learner())
    form = OnePhoneForm(**_form_arguments(request, **OnePhoneForm.fields_for(last)))
    if form.is_valid():
        learner, form_id = request.ensure_learner(), form.cleaned_data["game"]
        limits.NEW_GAMES.count_or_refuse(learner)
        started = start_on_one_phone(learner, form.people(), form.chosen_rules(), form_id)
        return form.remember_rules(request, redirect(started))
    return _page(request, "friends/one_phone.html", form)


def _form_arguments(request: SiteRequest, **initial: Any) -> dict[str, Any]:
    own_rules = LEARNERS_RULES.of(request)
    if "rules" in request.GET:
        initial["length"] = ""
        partners = "on" if own_rules.partners else "off"
        initial |= {
            "players": own_rules.players,
            "partners": partners if own_rules.players == 4 else "",
        }
    data = request.POST if request.method == "POST" else None
    return {"data": data, "initial": initial, "own_rules": own_rules}


def _page(request: SiteRequest, template: str, form: TableForm) -> HttpResponse:
    context = {"section": "table", "own_rules": LEARNERS_RULES.of(request)}
    return LEARNERS_RULES.remember(request, form_page(request, template, form, context))
