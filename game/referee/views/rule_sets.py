"""Which rules the reader plays: the question in plain words, and then each switch."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.referee.forms import RulesForm, seated, seating_of
from game.referee.ledger import Ledger
from game.referee.views.common import changing, own_sheet, refuse_if_fixed
from game.rules.codes import PRESETS, code_of, has_partners, unseated
from game.rules.ruleset import HOME, Rules
from game.serving.addresses import in_each_language
from game.serving.chosen_rules import (
    LEARNERS_RULES,
    has_answered,
    keep_answer,
    linked_rules,
    with_length,
)
from game.serving.pages import form_page, personal_page
from game.serving.requests import SiteRequest

#: What `?for=` may name, and the page that takes the rules from its address.
USES = {
    "referee": "referee:index",
    "play": "table:lobby",
    "exercises": "exercises:index",
    "friends": "friends:new",
    "one-phone": "friends:one_phone",
    "first": "guided:first",
    "lessons": "lessons:index",
    "sheet": "lessons:tonight",
}


@require_safe
def rule_set(request: SiteRequest, code: str | None = None) -> HttpResponse:
    use = request.GET["for"] if request.GET.get("for") in USES else None
    if not code and request.GET.keys() <= {"for"}:
        return which_rules(request, use or "play")
    rules = _preset_or(request, _as_ticked(request.GET, code))
    form = RulesForm(request.GET if "players" in request.GET else None, rules)
    if form.is_valid():
        rules = form.chosen_rules()
    elif not (use and "answer" in request.GET):
        return _rules_page(request, form, rules, use=use)
    if not use:
        return redirect("referee:rule_set", code_of(rules))
    way_back = _way_back(use, request.GET.get("next", ""), code_of(rules))
    return keep_answer(request, redirect(way_back), rules)


def which_rules(request: SiteRequest, use: str) -> HttpResponse:
    own = LEARNERS_RULES.of(request)
    context = {"use": use, "own": own, "chosen": has_answered(request) and code_of(unseated(own))}
    return personal_page(request, "referee/which_rules.html", context)


def _as_ticked(query: QueryDict, code: str | None) -> Rules:
    """The address's rules, but for what was ticked on the form that one came from."""
    code = query.get("ticked-rules") or code
    rules, seating = linked_rules(code) if code else HOME, query.get("ticked-players", "")
    partners = query.get("ticked-partners")
    if seating == "4" and (partners == "on" or (partners == "" and has_partners(rules, 4))):
        seating = "partners"
    return with_length(seated(rules, seating), query.get("ticked-length", ""))


def _way_back(use: str, came_from: str, code: str) -> str:
    """The referee's page that one left, with what was entered there, or else the use's own."""
    path, _mark, query = (_referees_page(came_from) or reverse(USES[use])).partition("?")
    entered = dict(parse_qsl(query, keep_blank_values=True))
    entered.pop("players", None)
    if path == reverse("referee:count") and entered.get("rules", code) != code:
        # Other rules ask for other surs, so the count waits to be sent again.
        entered["draft"] = "1"
    return f"{path}?{urlencode(entered | {'rules': code})}"


def _referees_page(address: str) -> str | None:
    """In the language of this page, which may have been changed on the way."""
    address = in_each_language(address)[get_language()]
    with suppress(Resolver404):
        if resolve(address.partition("?")[0]).app_name == "referee":
            return address
    return None


@require_http_methods(["GET", "HEAD", "POST"])
def sheets_rules(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    sheet = refuse_if_fixed(own_sheet(request, sheet_id))
    rules = _preset_or(request, Rules.from_switches(sheet.rules))
    form = RulesForm(request.POST if request.method == "POST" else None, rules)
    if not form.is_valid():
        return _rules_page(request, form, rules, sheet=sheet)
    if "link" in request.POST:
        return redirect("referee:rule_set", code_of(form.chosen_rules()))
    with changing(request, sheet_id) as sheet:
        before = Ledger(sheet)
        before.keep_reports()
        sheet.rules = seated(form.chosen_rules(), seating_of(before.rules)).switches()
        sheet.save()
    if Ledger(sheet).unsettled:
        messages.success(request, _("The rules are changed. The sheet asks about earlier surs."))
    elif any(row.is_typed for row in before.rows):
        messages.success(request, _("The rules are changed. Typed totals stay as they are."))
    else:
        messages.success(request, _("Every round on this sheet is now counted by these rules."))
    return redirect(_referees_page(request.GET.get("next", "")) or sheet)


def _preset_or(request: SiteRequest, rules: Rules) -> Rules:
    return seated(PRESETS.get(request.GET.get("preset", ""), rules), seating_of(rules))


def _rules_page(
    request: SiteRequest, form: RulesForm, rules: Rules, **context: object
) -> HttpResponse:
    kept = {name: request.GET[name] for name in ("for", "next") if name in request.GET}
    if "ticked-players" in request.GET:
        kept["ticked-players"] = seating_of(rules)
    presets = [
        (f"?{urlencode(kept | {'preset': name})}", preset, preset == unseated(rules))
        for name, preset in PRESETS.items()
    ]
    context |= {"rules": rules, "presets": presets}
    return form_page(request, "referee/rule_set.html", form, context)
