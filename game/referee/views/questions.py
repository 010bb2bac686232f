"""The referee's answers that store nothing: captures, and the count of one round."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.referee.captures import Ruling, face_of, problems
from game.referee.count_form import CountForm
from game.referee.counting import Count
from game.referee.keypad import after_key, keys
from game.referee.readings import which_reading
from game.referee.tie_break import TieBreakForm
from game.referee.views.common import referee_page, seated_rules
from game.rules.cards import DECK
from game.rules.tallies import COUNTS, count_round
from game.serving.chosen_rules import REFEREES_RULES
from game.serving.requests import SiteRequest
from game.wording.names import player_name
from game.wording.reading.typed_cards import read_cards, read_played_card
from game.wording.sentences import say

LONGEST_TEXT = 2000


@require_safe
def captures(request: SiteRequest) -> HttpResponse:
    typed = _typed(request.GET)
    is_last_deal = request.GET.get("last_deal", "") not in ("", "0", "false", "off")
    context = {"typed": typed, "is_last_deal": is_last_deal, **keys()}
    if max(map(len, typed.values())) > LONGEST_TEXT:
        context["problems"] = [_("That is far longer than any table. Type just the cards.")]
    else:
        context |= _answer(request, typed, is_last_deal)
    return referee_page(request, "captures", context, fragment="ruling")


def _answer(request: SiteRequest, typed: dict[str, str], is_last_deal: bool) -> dict[str, Any]:
    """A question back, or else the cards as read, with what is wrong with them or their ruling."""
    table, own = read_cards(typed["table"]), read_played_card(typed["card"])
    kept = {name: request.GET[name] for name in ("last_deal", "rules") if name in request.GET}
    if question := which_reading(table, own, typed | kept):
        return {"question": question}
    found = problems(table, own)
    answer: dict[str, Any] = {
        "problems": found,
        "table_faces": [face_of(card) for card in table.cards[: len(DECK)]],
        "own_faces": [face_of(card) for card in own.cards[:1]],
    }
    if own.cards and not found:
        rules = REFEREES_RULES.of(request)
        answer["ruling"] = Ruling(table.cards, own.cards[0], rules, is_last_deal)
    return answer


def _typed(query: QueryDict) -> dict[str, str]:
    """The two fields, after the key that was tapped on a page with no JavaScript."""
    table, card = query.get("table", ""), query.get("tap-card") or query.get("card", "")
    if (key := query.get("tap-table")) is not None:
        table = after_key(table, key)
    return {"table": table, "card": card}


@require_safe
def count(request: SiteRequest) -> HttpResponse:
    rules = seated_rules(request)
    sides = range(rules.sides)
    teams: list[str] = [say(_("Team {number}"), number=side + 1) for side in sides]
    names = teams if rules.partners else [player_name(side) for side in sides]
    is_sent = "draft" not in request.GET and any(f"{count}-0" in request.GET for count in COUNTS)
    form = CountForm(request.GET if is_sent else None, rules, names)
    form.show(request.GET)
    context: dict[str, Any] = {"rules": rules, "form": form}
    if form.is_valid():
        counted = Count(names, form.tallies, count_round(form.tallies, rules))
        context |= {"count": counted, "tie_break": TieBreakForm(request.GET, counted)}
    return referee_page(request, "count", context, fragment="count")
