"""The reader's own rules: their one answer, kept in a cookie, unless `?rules=` names others."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from game.rules.codes import code_of, from_code
from game.rules.ruleset import HOME, ONLINE, Rules, RulesError
from game.serving.errors import NotFound
from game.serving.pages import keep_cookie

COOKIE = "rules"


@dataclass(frozen=True)
class RulesChoice:
    #: Until the reader has answered.
    default: Rules

    def of(self, request: HttpRequest) -> Rules:
        if "rules" in request.GET:
            return linked_rules(request.GET["rules"])
        with suppress(RulesError):
            return from_code(request.COOKIES.get(COOKIE, ""))
        return self.default

    def remember(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "rules" in request.GET:
            keep_answer(request, response, self.of(request))
        return response


LEARNERS_RULES = RulesChoice(ONLINE)
#: Whoever needs a referee is at a table with real cards.
REFEREES_RULES = RulesChoice(HOME)


def has_answered(request: HttpRequest) -> bool:
    return "rules" in request.GET or COOKIE in request.COOKIES


def keep_answer(request: HttpRequest, response: HttpResponse, rules: Rules) -> HttpResponse:
    keep_cookie(request, response, COOKIE, code_of(rules))
    return response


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
