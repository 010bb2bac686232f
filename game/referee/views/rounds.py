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
from game.referee.tie_break import tie_break_form
from game.referee.totals_form import TotalsForm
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
    # It is entered as it was before, or else as the round before it was.
    last = ledger.row(number) or ledger.row(number - 1)
    is_typed = {"totals": True, "cards": False}.get(
        request.GET.get("by", ""), last and last.is_typed
    )
    return _round_page(request, ledger, number, _form(None, ledger, number, bool(is_typed)))


def _form(
    data: QueryDict | None, ledger: Ledger, number: int, is_typed: bool
) -> CountForm | TotalsForm:
    saved = ledger.row(number)
    entries = saved.entries if saved and saved.is_typed == is_typed else ()
    if is_typed:
        return TotalsForm(data, ledger.rules, ledger.names, entries, ledger.scores_before(number))
    return CountForm(data, ledger.rules, ledger.names, entries)


def _save(request: SiteRequest, ledger: Ledger, number: int) -> HttpResponse:
    _require_round(number)
    form, saved = _form(request.POST, ledger, number, "total-0" in request.POST), ledger.row(number)
    if number > ledger.next_number:
        return _round_page(request, ledger, ledger.next_number, form, STALE, has_moved_up=True)
    code = code_of(ledger.rules)
    if request.POST.get("shown", code) != code:
        return _round_page(request, ledger, number, form, STALE, has_new_rules=True)
    if not form.is_valid():
        return _round_page(request, ledger, number, form, REFUSED)
    if saved and saved.entries == form.entries and not saved.unknowns:
        return _saved(request, ledger, number)
    # A yes holds for these counts in place of those, under these rules, and for no others.
    consent = f"{code}:{fingerprint(form.entries, saved.entries if saved else ())}"
    is_an_answer = saved and saved.unknowns and _has_the_same_piles(saved, form)
    must_ask = form.doubts() or (saved and not is_an_answer and "correcting" not in request.POST)
    if must_ask and request.POST.get("sure") != consent:
        return _round_page(request, ledger, number, form, REFUSED, consent=consent)
    _store(ledger, number, form)
    is_changed = saved and saved.entries != form.entries
    return _saved(request, ledger, number, replaced=saved if is_changed else None)


def _store(ledger: Ledger, number: int, form: CountForm | TotalsForm) -> None:
    """Surs that were entered under other rules are kept, unless they are being corrected."""
    if saved := ledger.row(number):
        ledger.keep_reports()
    if isinstance(form, TotalsForm):
        ledger.sheet.save_totals(number, form.entries)
        return
    before = ledger.scores_before(number)
    reports = [report_of(form.tallies, ledger.rules, before, has_jack_surs=form.has_jack_surs)]
    if saved and not saved.is_typed:
        has_the_same_surs = reports[0].put_into(saved.entries) == saved.entries
        if saved.unknowns or has_the_same_surs:
            reports += [each for each in saved.reports if not each.is_like(reports[0])]
    keeps_tie_break = saved is not None and _has_the_same_piles(saved, form)
    ledger.sheet.save_round(number, form.tallies, reports, keeps_tie_break=keeps_tie_break)


def _has_the_same_piles(saved: Row, form: CountForm | TotalsForm) -> bool:
    if saved.is_typed or isinstance(form, TotalsForm):
        return False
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
    form: CountForm | TotalsForm,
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
        form = tie_break_form(request.POST, saved.count, ledger.leader(number))
        if not form.is_valid():
            context = {"ledger": ledger, "tie_break": form}
            return personal_page(request, "referee/sheet.html", context, status=REFUSED)
        own.break_tie(number, form.answers)
    return redirect(own)
