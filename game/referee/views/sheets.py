"""Keeping a match's score."""

from dataclasses import asdict
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.referee.counting import CountForm
from game.referee.forms import PlayersForm
from game.referee.ledger import Ledger
from game.referee.models import ScoreSheet, SheetRound
from game.referee.views.questions import referee_page, seated_rules
from game.web import limits
from game.web.errors import Missing
from game.web.pages import REFUSED, form_page, personal_page
from game.web.requests import SiteRequest

MOST_ROUNDS = 200


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SiteRequest) -> HttpResponse:
    rules = seated_rules(request)
    form = PlayersForm(request.POST if request.method == "POST" else None, players=rules.players)
    if not form.is_valid():
        status = REFUSED if form.errors else 200
        return referee_page(request, "new_sheet", {"rules": rules, "form": form}, status=status)
    facts = {
        "owner_id": request.ensure_learner(),
        "rules": rules.switches(),
        "players": form.names(),
    }
    if ScoreSheet.objects.filter(owner=request.find_learner()).count() >= limits.MOST_SCORE_SHEETS:
        raise PermissionDenied(_("You have too many score sheets. Delete an old one first."))
    sheet, _made = ScoreSheet.objects.get_or_create(id=form.cleaned_data["sheet"], defaults=facts)
    if any(getattr(sheet, name) != value for name, value in facts.items()):
        sheet = ScoreSheet.objects.create(id=uuid4(), **facts)
    return redirect(sheet)


@require_safe
def sheet(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    ledger = Ledger(_own_sheet(request, sheet_id))
    context = {"sheet_id": sheet_id, "ledger": ledger, "rules": ledger.rules}
    return personal_page(request, "referee/sheet.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def one_round(request: SiteRequest, sheet_id: UUID, number: int) -> HttpResponse:
    """Enters the next round, or corrects an earlier one."""
    own = _own_sheet(request, sheet_id)
    ledger = Ledger(own)
    if not 1 <= number <= min(ledger.next_number, MOST_ROUNDS):
        raise Missing(_("This sheet has no such round."))
    stored = ledger.rows[number - 1].count.tallies if number < ledger.next_number else ()
    data = request.POST if request.method == "POST" else None
    form = CountForm(data, ledger.rules, ledger.names, stored)
    if form.is_valid():
        tallies = [asdict(tally) for tally in form.tallies]
        row, _made = SheetRound.objects.get_or_create(
            sheet=own, number=number, defaults={"tallies": tallies}
        )
        if row.tallies == tallies or "correcting" in request.POST:
            own.rounds.filter(number=number).update(tallies=tallies)
            return redirect(own)
        form.add_error(None, _("This round was entered meanwhile. Save again to replace it."))
    context = {
        "sheet_id": sheet_id,
        "number": number,
        "rules": ledger.rules,
        "is_correction": own.rounds.filter(number=number).exists(),
        "is_last": number == len(ledger.rows),
    }
    return form_page(request, "referee/round.html", form, context)


@require_POST
def remove_round(request: SiteRequest, sheet_id: UUID, number: int) -> HttpResponse:
    own = _own_sheet(request, sheet_id)
    if number == own.rounds.count():
        own.rounds.filter(number=number).delete()
    return redirect(own)


@require_POST
def remove(request: SiteRequest, sheet_id: UUID) -> HttpResponse:
    _own_sheet(request, sheet_id).delete()
    return redirect("referee:index")


def _own_sheet(request: SiteRequest, sheet_id: UUID) -> ScoreSheet:
    found = ScoreSheet.objects.filter(id=sheet_id).first()
    if found is None:
        raise Missing(_("There is no such score sheet. You can start a new one."))
    if found.owner_id != request.find_learner():
        raise PermissionDenied(_("This score sheet is someone else's. You can start your own."))
    return found
