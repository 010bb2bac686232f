"""The referee's answers that store nothing: captures, and the count of one round."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.language.drawing import suit_sign
from game.language.names import player_name, rank_name, suit_name
from game.language.reading import read_number
from game.language.sentences import say
from game.language.typed_cards import read_cards
from game.referee.captures import Ruling, face_of, problems
from game.referee.counting import Count, CountForm
from game.referee.ledger import Ledger
from game.referee.models import ScoreSheet
from game.referee.tie_break import TieBreakForm
from game.rules.cards import DECK, RANKS, Suit
from game.rules.ruleset import Rules
from game.rules.tallies import count_round
from game.web.chosen_rules import REFEREES_RULES
from game.web.pages import personal_page
from game.web.requests import SiteRequest

LONGEST_TEXT = 2000
RECENT_SHEETS = 20


def referee_page(
    request: SiteRequest, template: str, context: dict[str, Any], **options: Any
) -> HttpResponse:
    context = {"rules": REFEREES_RULES.of(request), **context}
    response = personal_page(request, f"referee/{template}.html", context, **options)
    return REFEREES_RULES.remember(request, response)


def seated_rules(request: SiteRequest) -> Rules:
    """The referee's rules, for as many players as the page's own choice names."""
    rules = REFEREES_RULES.of(request)
    if request.GET.get("players") == "partners":
        return replace(rules, players=4, partners=True)
    if (players := read_number(request.GET.get("players", ""))) in (2, 3, 4):
        return replace(rules, players=players, partners=False)
    return rules


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    sheets = ScoreSheet.objects.filter(owner=request.find_learner()).order_by("-started")
    recent = [(sheet, Ledger(sheet)) for sheet in sheets.prefetch_related("rounds")[:RECENT_SHEETS]]
    return referee_page(request, "index", {"sheets": recent})


@require_safe
def captures(request: SiteRequest) -> HttpResponse:
    typed = _typed(request.GET)
    is_last_deal = request.GET.get("last_deal", "") not in ("", "0", "false", "off")
    table, own = (read_cards(typed[name][:LONGEST_TEXT]) for name in ("table", "card"))
    if max(map(len, typed.values())) > LONGEST_TEXT:
        found = [_("That is far longer than any table. Type just the cards.")]
    else:
        found = problems(table, own)
    context: dict[str, Any] = {
        "typed": typed,
        "is_last_deal": is_last_deal,
        "problems": found,
        "table_faces": [face_of(card) for card in table.cards[: len(DECK)]],
        "own_faces": [face_of(card) for card in own.cards[:1]],
        "ranks": [rank_name(rank) for rank in RANKS],
        "suits": [(suit_name(suit), suit_sign(suit)) for suit in Suit],
    }
    if own.cards and not found:
        rules = REFEREES_RULES.of(request)
        context["ruling"] = Ruling(table.cards, own.cards[0], rules, is_last_deal)
    return referee_page(request, "captures", context, fragment="ruling")


def _typed(query: QueryDict) -> dict[str, str]:
    """The two fields, after the key that was tapped on a page with no JavaScript."""
    table, card = query.get("table", ""), query.get("tap-card") or query.get("card", "")
    if (key := query.get("tap-table")) is not None:
        table = " ".join([*table.split(), key] if key else table.split()[:-1])
    return {"table": table, "card": card}


@require_safe
def count(request: SiteRequest) -> HttpResponse:
    rules = seated_rules(request)
    sides = range(rules.sides)
    teams: list[str] = [say(_("Team {number}"), number=side + 1) for side in sides]
    names = teams if rules.partners else [player_name(side) for side in sides]
    form = CountForm(request.GET if "clubs-0" in request.GET else None, rules, names)
    context: dict[str, Any] = {"rules": rules, "form": form}
    if form.is_valid():
        counted = Count(names, form.tallies, count_round(form.tallies, rules))
        context |= {"count": counted, "tie_break": TieBreakForm(request.GET, counted)}
    return referee_page(request, "count", context, fragment="count")
