"""A rule set that a link names with `?rules=` and a cookie then remembers."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from game.rules.codes import code_of, from_code
from game.rules.ruleset import HOME, ONLINE, Rules, RulesError
from game.serving.errors import NotFound
from game.serving.pages import keep_cookie


@dataclass(frozen=True)
class RulesChoice:
    cookie: str
    default: Rules

    def of(self, request: HttpRequest) -> Rules:
        if "rules" in request.GET:
            return linked_rules(request.GET["rules"])
        with suppress(RulesError):
            return from_code(request.COOKIES.get(self.cookie, ""))
        return self.default

    def remember(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "rules" in request.GET:
            keep_cookie(request, response, self.cookie, code_of(self.of(request)))
        return response


LEARNERS_RULES = RulesChoice("rules", ONLINE)
REFEREES_RULES = RulesChoice("referee_rules", HOME)


def linked_rules(code: str) -> Rules:
    try:
        return from_code(code)
    except RulesError as error:
        raise NotFound(
            _("This link names rules that we do not know. Perhaps it is cut.")
        ) from error


def with_length(rules: Rules, length: str) -> Rules:
    """One `round`, a `match`, or else as the rules have it."""
    targets = {"round": None, "match": rules.target or HOME.target}
    return replace(rules, target=targets.get(length, rules.target))
