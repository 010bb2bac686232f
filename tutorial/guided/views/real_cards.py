"""Real cards: the round, the count, and whether its player is ready."""

from contextlib import suppress
from random import SystemRandom
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.rules.round import Round
from game.serving import limits
from game.serving.pages import REFUSED, STALE, go_to, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table import dealing
from game.table.models import StoredMatch
from game.table.picking import Pick
from game.table.scene import Scene
from game.table.seats import MovedOn, Seat
from game.wording.numbers import points
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.score import PileScore
from tutorial.exercises.questions.task import Unreadable, typed_number
from tutorial.guided import corrections, real_cards
from tutorial.guided.picking import picked_move
from tutorial.guided.real_cards import COUNTING_TURN
from tutorial.guided.views import common

WAY = StoredMatch.Way.REAL_CARDS


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: SiteRequest) -> HttpResponse:
    if request.method == "POST":
        learner = request.ensure_learner()
        limits.NEW_GAMES.count_or_refuse(learner)
        return redirect(dealing.start_guided(learner, WAY, Round.shuffled(SystemRandom())).round)
    if part := common.open_round(request, WAY):
        return redirect(part.round)
    return personal_page(request, "guided/real_start.html", {})


@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = common.guided_seat(request, game_id, WAY)
    if request.method == "POST":
        return _move(request, seat)
    if seat.state.is_over:
        return _verdict_page(request, seat)
    if seat.turn == COUNTING_TURN:
        return _count_page(request, seat)
    return _table_page(request, seat, _remark(seat))


@require_POST
def count(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = common.guided_seat(request, game_id, WAY)
    if seat.turn == COUNTING_TURN:
        typed = request.POST.getlist("answer")
        try:
            counted = typed_number(typed)
        except Unreadable as error:
            return _count_page(request, seat, REFUSED, sheet={"typed": typed, "error": str(error)})
        with suppress(MovedOn):
            real_cards.count(seat, counted)
    return redirect(seat)


def _move(request: SiteRequest, seat: Seat) -> HttpResponse:
    if common.shown_turn(request) == seat.turn < COUNTING_TURN:
        limits.MOVES.count_or_refuse(seat.learner)
        picked = picked_move(request.POST, seat.view())
        if isinstance(picked, Pick):
            return _table_page(request, seat, picked, status=REFUSED)
        if picked not in seat.view().legal_moves():
            real_cards.note_capture(seat, picked)
            slip = corrections.of_capture(picked, seat.state.board)
            return _table_page(
                request, seat, Pick(message=slip.told, marked=slip.marked), status=REFUSED
            )
        with suppress(MovedOn):
            real_cards.play(seat, picked, calls_sur="sur" in request.POST)
        seat = common.guided_seat(request, seat.round.id, WAY)
    if seat.turn < COUNTING_TURN and not common.is_repeat(request, seat):
        return _table_page(request, seat, common.moved_on(), status=STALE)
    if seat.turn >= COUNTING_TURN or not wants_fragment(request):
        return go_to(request, seat.get_absolute_url())
    return _table_page(request, seat, _remark(seat), acts_out=True)


def _table_page(request: SiteRequest, seat: Seat, pick: Pick, **context: Any) -> HttpResponse:
    scene, here = Scene(seat.view(), unaided=True), seat.get_absolute_url()
    return common.table_page(request, "guided/real_cards.html", scene, pick, here=here, **context)


def _remark(seat: Seat) -> Pick:
    """A remark takes the log's place, so one on the last move also tells the reply to it."""
    slip, earned = real_cards.latest_slip(seat), real_cards.latest_sur(seat)
    if slip and slip.marked:
        return Pick(message=slip.told, marked=slip.marked)
    if not slip and not earned:
        return Pick()
    told = slip.told if slip else say(_("Well called: {points}."), points=points(earned))
    reply = Scene(seat.view(), unaided=True).latest[-1]
    return Pick(message=paragraph(told, reply), is_proposal=not slip)


def _count_page(
    request: SiteRequest, seat: Seat, status: int = 200, **context: Any
) -> HttpResponse:
    end = real_cards.played_out(seat)
    context |= {
        "game_id": seat.round.id,
        "scene": Scene(end.view(seat.number), unaided=True),
        "task": corrections.own_pile(end.board),
        "slip": real_cards.latest_slip(seat),
    }
    return personal_page(request, "guided/real_count.html", context, status=status)


def _verdict_page(request: SiteRequest, seat: Seat) -> HttpResponse:
    slips = real_cards.slips(seat)
    context = {
        "slips": slips,
        "miscounted": any(isinstance(slip.task, PileScore) for slip in slips),
        "to_practise": corrections.to_practise(slips),
        "scene": Scene(seat.view()),
    }
    return personal_page(request, "guided/real_verdict.html", context)
