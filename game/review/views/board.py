"""The analysis board: any position, from its code or from what is remembered of it."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.referee.captures import face_of
from game.referee.forms import SEATINGS, seating_of
from game.referee.keypad import after_key, keys
from game.referee.views.common import seated_rules
from game.review.analysis_board import assumptions, guessed_last_cards, refuse_if_in_play
from game.review.forms import RecollectionForm, entries_for
from game.review.lines import LineEnd
from game.review.pictures import unnamed_scene
from game.review.recollection import NothingFits
from game.review.study import Playout, PositionLink, Study, move_named
from game.rules.cards import DECK, NO_CARDS, NotationError
from game.rules.positions import ImpossiblePosition
from game.rules.refusals import IllegalMove
from game.rules.ruleset import RulesError
from game.rules.view import View
from game.serving.addresses import origin
from game.serving.errors import NotFound
from game.serving.lanes import Lane, in_lane
from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.serving.searching import analysis_of, patiently_for
from game.wording.positions import why_impossible
from game.wording.sentences import paragraph


@in_lane(Lane.REVIEWING)
@require_safe
def set_up(request: SiteRequest) -> HttpResponse:
    """The form marks its address as a `draft`, so that Back shows it instead of sending it."""
    form = RecollectionForm(_after_keys(request.GET), seated_rules(request))
    is_sent = "go" in request.GET or ("hand" in request.GET and "draft" not in request.GET)
    if not is_sent or wants_fragment(request):
        return _form_page(request, form)
    if form.question:
        return _form_page(request, form)
    if not form.is_ready:
        return _form_page(
            request, form, *form.problems or [_("First give the cards in your hand.")]
        )
    try:
        view = patiently_for(request)(form.recollection().completed)
    except ImpossiblePosition as error:
        return _form_page(request, form, why_impossible(error))
    except NothingFits:
        refusal = _(
            "We found no game that has all of this at once. "
            "Check the deal and the counts, or leave out what you are least sure of."
        )
        return _form_page(request, form, refusal)
    return redirect(reverse("review:analysis", args=[view], query=form.entered))


@in_lane(Lane.REVIEWING)
@require_safe
def analysis(request: SiteRequest, code: str) -> HttpResponse:
    scene = unnamed_scene(view := _position(code))
    refuse_if_in_play(request.find_learner(), view)
    form = RecollectionForm(request.GET, view.board.rules)
    is_recalled = form.is_ready and form.recollection().hand == view.hand
    link = PositionLink(request.path, form.entered if is_recalled else {})
    found = analysis_of(view, patiently_for(request))
    tried = move_named(request.GET.get("try", ""), view)
    study = Study(scene, found, tried or found.best.move, link)
    playout = Playout.asked_for(study, request.GET)
    entries = form.entered if is_recalled else entries_for(view.board, view.seat, view.hand)
    context = {
        "scene": scene,
        "study": study,
        "playout": playout,
        "next_deal_url": _next_deal_url(playout.line_end if playout else study.line_end),
        "here_url": link.to(),
        "assumptions": list(assumptions(form, scene)) if is_recalled else [],
        "guessed": guessed_last_cards(form, view) if is_recalled else None,
        "change_url": PositionLink(reverse("review:set_up"), entries).to(draft=1),
        "share_url": origin(request) + request.get_full_path(),
    }
    return personal_page(request, "review/analysis.html", context, fragment="analysis")


def _next_deal_url(end: LineEnd | None) -> str | None:
    """The form, filled with all but the new hand."""
    if not (end and end.awaits_a_deal):
        return None
    entries = entries_for(end.after, end.start.seat, NO_CARDS)
    return PositionLink(reverse("review:set_up"), entries).to(draft=1)


def _position(code: str) -> View:
    try:
        view = View.parse(code)
    except ImpossiblePosition as error:
        cause = paragraph(_("No game can reach this position."), why_impossible(error))
        raise NotFound(cause) from error
    except (NotationError, IllegalMove, RulesError) as error:
        raise NotFound(_("This is not a position's code. Perhaps the link is cut.")) from error
    if not view.legal_moves():
        raise NotFound(_("In this position it is not your turn, so there is no move to analyse."))
    return view


def _after_keys(query: QueryDict) -> dict[str, Any]:
    """The entries, after the key that was tapped on a page with no JavaScript."""
    entries: dict[str, Any] = query.dict()
    for name in ("hand", "table"):
        if (key := query.get(f"tap-{name}")) is not None:
            entries[name] = after_key(query.get(name, ""), key)
    return entries


def _form_page(request: SiteRequest, form: RecollectionForm, *refusals: str) -> HttpResponse:
    context = {
        "form": form,
        "rules": form.rules,
        "refusals": refusals,
        "pads": [
            (form["hand"], _("Add a card to your hand")),
            (form["table"], _("Add a card to the table")),
        ],
        "seatings": [(key, name, key == seating_of(form.rules)) for key, name in SEATINGS.items()],
        "faces": {
            name: [face_of(card) for card in reading.cards[: len(DECK)]]
            for name, reading in form.readings.items()
        },
        **keys(),
    }
    status = REFUSED if refusals else 200
    return personal_page(request, "review/set_up.html", context, fragment="ruling", status=status)
