"""The review of a finished round, for its player or for anyone with its link."""

from dataclasses import replace
from random import randint
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.drawing.pictures import Picking
from game.review.assessing import kept_results, results_unless_busy
from game.review.chart import WinChart
from game.review.pictures import SmallPicture
from game.review.review import Review
from game.review.sharing import share_url, shared_seat, withdraw_links
from game.review.study import Playout, PositionLink, Study, move_named
from game.rules.record_text import write_record
from game.serving.addresses import origin
from game.serving.lanes import Lane, in_lane
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.serving.searching import analysis_of, patiently_for
from game.table.advice import COSTLY
from game.table.picking import Pick, read_pick
from game.table.seats import NoSuchRound, Seat
from game.table.views.access import seat_or_404
from game.wording.reading.text import read_number

TEMPLATE = "review/review.html"
#: What an address says of the place in a review, and so what a shared link keeps.
PLACE = ("move", "try", "reply", "step", "answer")
MOST_TRIES_COUNTED = 3


@in_lane(Lane.REVIEWING)
@require_http_methods(["GET", "HEAD", "POST"])
def own(request: SiteRequest, game_id: UUID, first_seat: int | None = None) -> HttpResponse:
    seat = seat_or_404(request, game_id, first_seat)
    if not seat.state.is_over:
        return redirect(seat)
    if "withdraw" in request.POST:
        withdraw_links(seat)
        return redirect(PositionLink(request.path, _place(request)).to(withdrawn=1) + "#share")
    return _review(request, seat)


@in_lane(Lane.REVIEWING)
@require_safe
def shared(request: SiteRequest, token: str) -> HttpResponse:
    seat = shared_seat(token)
    if not seat.state.is_over:
        raise NoSuchRound
    return _review(request, seat, is_shared=True)


def _review(request: SiteRequest, seat: Seat, *, is_shared: bool = False) -> HttpResponse:
    sitters = seat.mode.sitters(seat, with_names=not is_shared)
    review = Review(seat.state, seat.number, sitters, seat.every_stand_in_turn)
    number = _move_number(request, review)
    context = {"section": "review", "review": review, "number": number}
    context |= _summary(request, seat, review, number)
    if "summary" in request.GET and wants_fragment(request):
        return personal_page(request, TEMPLATE, context, fragment="summary")
    context |= {
        "is_shared": is_shared,
        "game_id": None if is_shared else seat.round.id,
        "table_url": None if is_shared else seat.get_absolute_url(),
        "is_with_friends": seat.mode.is_live and not is_shared,
        "helped": seat.part.helped,
        "share_url": PositionLink(origin(request) + share_url(seat.part), _place(request)).to(),
        "is_withdrawn": "withdrawn" in request.GET and not is_shared and seat.part.withdrawals,
        "record": write_record(review.finished, seat.number),
    }
    if number:
        context |= _position(request, review, number)
    return personal_page(request, TEMPLATE, context, fragment="review")


def _place(request: SiteRequest) -> dict[str, str | None]:
    return {name: request.GET.get(name) for name in PLACE}


def _move_number(request: SiteRequest, review: Review) -> int | None:
    """None on the first screen, which shows no position."""
    if "move" not in request.GET and "retry" not in request.GET:
        return None
    return min(read_number(request.GET.get("move", "")) or 1, len(review.own_turns))


def _summary(
    request: SiteRequest, seat: Seat, review: Review, number: int | None
) -> dict[str, Any]:
    """It takes a search for every move, so until it is kept a page comes first and asks for it."""
    if "summary" in request.GET:
        results = results_unless_busy(seat, patiently_for(request))
    else:
        results = kept_results([seat.part]).get(seat.part.pk)
    if results is None:
        here = PositionLink(request.path, {"move": number})
        if "summary" not in request.GET:
            return {"summary_url": here.to(summary=1)}
        tries = min(read_number(request.GET["summary"]) or 1, MOST_TRIES_COUNTED)
        return {"summary_url": here.to(summary=tries + 1), "pause": _pause_after(tries)}
    summary = review.summary(results)
    return {
        "summary": summary,
        "turning_points": [(each, review.replies_before(each.number)) for each in summary.in_order],
        "chart": WinChart(summary, get_language_bidi(), number),
        "deals": zip(review.deals, results.luck, strict=True),
    }


def _pause_after(tries: int) -> int:
    """In milliseconds. A crowd that asked often, or in step, would slow the work it waits for."""
    return randint(500, 1000 * 2**tries)


def _position(request: SiteRequest, review: Review, number: int) -> dict[str, Any]:
    is_answered = "answer" in request.GET
    scene, link = review.scene(number), PositionLink(request.path, {"move": number})
    last, played = len(review.own_turns), review.played(number)
    context: dict[str, Any] = {
        "scene": scene,
        "last": last,
        "lately": review.replies_before(number),
        "here_url": link.to(answer=1 if is_answered else None),
        "retry_url": link.to(retry=1),
        "answer_url": link.to(answer=1),
        "back_url": _url(request, number - 1, back=1) if number > 1 else None,
        "forward_url": _url(request, number + 1) if number < last else None,
        "went_back": "back" in request.GET,
    }
    tried = move_named(request.GET.get("try", ""), scene.view)
    if "retry" in request.GET:
        pick = read_pick(request.GET, scene.view) if "chose" in request.GET else Pick()
        if (tried := pick.move) is None:
            picture = replace(SmallPicture.of(scene), picking=Picking(pick.selected))
            return context | {"pick": pick, "picture": picture}
    found = analysis_of(scene.view, patiently_for(request))
    is_to_retry = "retry" in request.GET or found.judge(played).label in COSTLY
    if is_answered:
        link = PositionLink(request.path, {"move": number, "answer": 1})
    study = Study(scene, found, tried or played, link, is_to_retry and not is_answered)
    is_tried = study.move != played or "retry" in request.GET
    is_a_bots = review.own_turns[number - 1] in review.stand_in_turns
    whose = _("The bot played for you:") if is_a_bots else _("Your move:")
    return context | {
        "study": study,
        "verdict": study.verdict(_("You try:") if is_tried else whose, takes_focus=is_tried),
        "answer_url": link.to(tried, answer=1),
        "is_tried": is_tried,
        "playout": Playout.asked_for(study, request.GET),
    }


def _url(request: SiteRequest, number: int, **more: int) -> str:
    return PositionLink(request.path, {"move": number, **more}).to()
