"""A rule set's own page: its sheet to print, and the form that changes it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from game.language.rulesets import players_name
from game.referee.forms import RulesForm
from game.rules.codes import code_of
from game.rules.ruleset import HOME
from game.web.chosen_rules import linked_rules
from game.web.pages import form_page


@require_safe
def rule_set(request: HttpRequest, code: str | None = None) -> HttpResponse:
    rules = linked_rules(code) if code else HOME
    initial = rules.switches() | {"target": rules.target or ""}
    form = RulesForm(request.GET if "players" in request.GET else None, initial=initial)
    is_for_referee = request.GET.get("for") == "referee"
    if form.is_valid():
        chosen = code_of(form.chosen_rules())
        if is_for_referee:
            return redirect(f"{reverse('referee:index')}?rules={chosen}")
        return redirect("referee:rule_set", chosen)
    context = {"rules": rules, "seating": players_name(rules), "is_for_referee": is_for_referee}
    return form_page(request, "referee/rule_set.html", form, context)
