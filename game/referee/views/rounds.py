"""A score sheet's rounds. Nothing saved is replaced or removed without a word."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.referee.count_form import CountForm
from game.referee.ledger import Ledger, Row, fingerprint
from game.referee.models import MOST_ROUNDS
from game.referee.tie_break import TieBreakForm
from game.referee.views.common import changing, own_sheet
from game.rules.codes import code_of
from game.rules.recounting import report_of
from game.rules.tallies import IN_THE_DECK
from game.serving.errors import NotFound
from game.serving.pages import REFUSED, STALE, personal_page
from game.serving.requests import SiteRequest
from game.wording.sentences import say


@require_http_methods(["GET", "HEAD", "POST"])
def one_round(request: SiteRequest, sheet_id: UUID, number: int) -> HttpResponse:
    """Enters the next round, or corrects an earlier one."""
    if request.method == "POST":
        with changing(request, sheet_id) as own:
            return _save(request, Ledger(own), number)
    ledger = Ledger(own_sheet(request, sheet_id))
    _require_round(number, ledger.next_number)
    return _round_page(request, ledger, number, _count_form(None, ledger, number))


def _count_form(data: QueryDict | None, ledger: Ledger, number: int) -> CountForm:
    saved = ledger.row(number)
    return CountForm(data, ledger.rules, ledger.names, saved.entries if saved else ())


def _save(request: SiteRequest, ledger: Ledger, number: int) -> HttpResponse:
    _require_round(number)
    form, saved = _count_form(request.POST, ledger, number), ledger.row(number)
    if number > ledger.next_number:
        return _round_page(request, ledger, ledger.next_number, form, STALE, has_moved_up=True)
    code = code_of(ledger.rules)
    if request.POST.get("shown", code) != code:
        return _round_page(request, ledger, number, form, STALE, has_new_rules=True)
    if not form.is_valid():
        return _round_page(request, ledger, number, form, REFUSED)
    if saved and saved.entries == form.tallies and not saved.unknowns:
        return _saved(request, ledger, number)
    # A yes holds for these counts in place of those, under these rules, and for no others.
    consent = f"{code}:{fingerprint(form.tallies, saved.entries if saved else ())}"
    is_an_answer = saved and saved.unknowns and _has_the_same_piles(saved, form)
    must_ask = form.doubts() or (saved and not is_an_answer and "correcting" not in request.POST)
    if must_ask and request.POST.get("sure") != consent:
        return _round_page(request, ledger, number, form, REFUSED, consent=consent)
    _store(ledger, number, form)
    is_changed = saved and saved.entries != form.tallies
    return _saved(request, ledger, number, replaced=saved if is_changed else None)


def _store(ledger: Ledger, number: int, form: CountForm) -> None:
    """Surs that were entered under other rules are kept, unless they are being corrected."""
    before = ledger.scores_before(number)
    reports = [report_of(form.tallies, ledger.rules, before, has_jack_surs=form.has_jack_surs)]
    if saved := ledger.row(number):
        ledger.keep_reports()
        if saved.unknowns or reports[0].put_into(saved.entries) == saved.entries:
            reports += [each for each in saved.reports if not each.is_like(reports[0])]
    keeps_tie_break = saved is not None and _has_the_same_piles(saved, form)
    ledger.sheet.save_round(number, form.tallies, reports, keeps_tie_break=keeps_tie_break)


def _has_the_same_piles(saved: Row, form: CountForm) -> bool:
    pairs = zip(saved.entries, form.tallies, strict=True)
    return all(
        getattr(old, name) == getattr(new, name) for old, new in pairs for name in IN_THE_DECK
    )


def _saved(
    request: SiteRequest, ledger: Ledger, number: int, replaced: Row | None = None
) -> HttpResponse:
    if replaced:
        sentence = _("Round {number} is corrected. It was {scores}.")
        messages.success(request, say(sentence, number=number, scores=replaced.count.in_words))
    else:
        messages.success(request, say(_("Round {number} is saved."), number=number))
    return redirect(ledger.sheet)


def _require_round(number: int, last: int = MOST_ROUNDS) -> None:
    if not 1 <= number <= min(last, MOST_ROUNDS):
        raise NotFound(_("This sheet has no such round."))


def _round_page(
    request: SiteRequest,
    ledger: Ledger,
    number: int,
    form: CountForm,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    context |= {"ledger": ledger, "number": number, "saved": ledger.row(number), "form": form}
    return personal_page(request, "referee/round.html", context, status=status)


@require_POST
def remove_round(request: SiteRequest, sheet_id: UUID, number: int) -> HttpResponse:
    with changing(request, sheet_id) as own:
        ledger = Ledger(own)
        if (saved := ledger.row(number)) is None:
            return redirect(own)
        if request.POST.get("seen") == saved.fingerprint and number == len(ledger.rows):
            own.remove_round(number)
            sentence = _("Round {number} is removed. It was {scores}.")
            messages.success(request, say(sentence, number=number, scores=saved.count.in_words))
        else:
            messages.error(request, _("The sheet has changed meanwhile, so we left it as it is."))
    return redirect(own)


@require_POST
def break_tie(request: SiteRequest, sheet_id: UUID, number: int) -> HttpResponse:
    with changing(request, sheet_id) as own:
        ledger = Ledger(own)
        saved = ledger.row(number)
        if saved is None or request.POST.get("seen") != saved.fingerprint:
            messages.error(request, _("The sheet has changed meanwhile, so we left it as it is."))
            return redirect(own)
        form = TieBreakForm(request.POST, saved.count, ledger.leader(number))
        if not form.is_valid():
            context = {"ledger": ledger, "tie_break": form}
            return personal_page(request, "referee/sheet.html", context, status=REFUSED)
        own.break_tie(number, form.answers)
    return redirect(own)
