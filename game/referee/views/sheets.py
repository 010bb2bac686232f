"""Score sheets: listing, starting, showing, correcting and deleting one."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.referee.forms import PlayersForm, seated
from game.referee.ledger import Ledger
from game.referee.models import ScoreSheet, start_sheet
from game.referee.views.common import (
    changing,
    own_sheet,
    referee_page,
    refuse_if_fixed,
    seated_rules,
)
from game.serving.chosen_rules import REFEREES_RULES
from game.serving.pages import REFUSED, form_page, personal_page
from game.serving.requests import SiteRequest

SHEETS_A_PAGE = 20


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    sheets = ScoreSheet.objects.kept_by(request.find_learner()).with_rounds()
    page = Paginator(sheets, SHEETS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "ledgers": list(map(Ledger, page))}
    return REFEREES_RULES.remember(request, referee_page(request, "index", context))


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SiteRequest) -> HttpResponse:
    rules = seated(seated_rules(request), request.POST.get("players", ""))
    form = PlayersForm(request.POST if request.method == "POST" else None, rules)
    if form.is_valid():
        learner, form_id = request.ensure_learner(), form.cleaned_data["sheet"]
        return redirect(start_sheet(learner, form.names(), form.rules, form_id))
    status = REFUSED if form.errors else 200
    return referee_page(request, "new_sheet", {"rules": rules, "form": form}, status=status)


@require_safe
def again(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    """The form for a new sheet, with this one's players and rules."""
    last = own_sheet(request, sheet_id)
    rules = REFEREES_RULES.of(request) if "rules" in request.GET else Ledger(last).rules
    form = PlayersForm(None, rules, last.players)
    return referee_page(request, "new_sheet", {"rules": rules, "form": form})


@require_safe
def sheet(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    ledger = Ledger(own_sheet(request, sheet_id))
    tie_break = ledger.latest and ledger.latest.tie_break
    return personal_page(request, "referee/sheet.html", {"ledger": ledger, "tie_break": tie_break})


@require_http_methods(["GET", "HEAD", "POST"])
def players(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    sheet = refuse_if_fixed(own_sheet(request, sheet_id))
    if request.method != "POST":
        ledger = Ledger(sheet)
        return _players_page(request, ledger, PlayersForm(None, ledger.rules, ledger.sheet.players))
    with changing(request, sheet_id) as own:
        ledger = Ledger(own)
        # A round's counts are by side, so the first one settles the seating.
        seating = "" if ledger.rows else request.POST.get("players", "")
        form = PlayersForm(request.POST, seated(ledger.rules, seating))
        if not form.is_valid():
            return _players_page(request, ledger, form)
        own.players, own.rules = form.names(), form.rules.switches()
        own.save()
    messages.success(request, _("The names are saved."))
    return redirect(own)


def _players_page(request: SiteRequest, ledger: Ledger, form: PlayersForm) -> HttpResponse:
    return form_page(request, "referee/players.html", form, {"ledger": ledger})


@require_POST
def remove(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    with changing(request, sheet_id) as own:
        own.delete()
    messages.success(request, _("The score sheet is deleted."))
    return redirect("referee:index")
