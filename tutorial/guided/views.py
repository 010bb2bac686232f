"""Beginning a guided round, and counting one. The table's own view plays them."""

from contextlib import suppress
from random import SystemRandom
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from game.referee.views.rule_sets import which_rules
from game.rules.codes import unseated
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.chosen_rules import LEARNERS_RULES, has_answered, with_length
from game.serving.lanes import Lane, in_lane
from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest
from game.table import dealing
from game.table.models import Participation, StoredMatch
from game.table.seats import MovedOn, NoSuchRound, Seat
from game.table.views.access import seat_or_404
from game.table.views.playing import take_turn
from tutorial.guided import real_cards
from tutorial.guided.first_hand import FirstHand
from tutorial.guided.script import script
from tutorial.questions.task import Unreadable, typed_number


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def first_hand(request: SiteRequest) -> HttpResponse:
    """Its opening is the same for everyone, so the first card makes the round."""
    way, dealt = StoredMatch.Way.FIRST_HAND, script().dealt_under(_rules_for_a_round(request))
    if request.method == "POST":
        return take_turn(request, Seat(dealing.start_guided(request.ensure_learner(), way, dealt)))
    if part := _open_round(request, way):
        return redirect(part.round)
    if not has_answered(request):
        return which_rules(request, "first")
    page = FirstHand().step_page(request, dealt.view(0), here=request.path)
    return LEARNERS_RULES.remember(request, page)


@require_http_methods(["GET", "HEAD", "POST"])
def start_real_cards(request: SiteRequest) -> HttpResponse:
    way = StoredMatch.Way.REAL_CARDS
    if request.method == "POST":
        learner = request.ensure_learner()
        limits.NEW_GAMES.count_or_refuse(learner)
        dealt = Round.shuffled(SystemRandom(), _rules_for_a_round(request))
        return redirect(dealing.start_guided(learner, way, dealt).round)
    if part := _open_round(request, way):
        return redirect(part.round)
    return personal_page(request, "guided/real_start.html", {})


@require_POST
def count(request: SiteRequest, game_id: UUID) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if not isinstance(seat.mode, real_cards.RealCards):
        raise NoSuchRound
    if seat.turn == real_cards.COUNTING_TURN:
        typed = request.POST.getlist("answer")
        try:
            counted = typed_number(typed)
        except Unreadable as error:
            sheet = {"typed": typed, "error": str(error)}
            return real_cards.count_page(request, seat, REFUSED, sheet=sheet)
        with suppress(MovedOn):
            real_cards.count(seat, counted)
    return redirect(seat)


def _rules_for_a_round(request: SiteRequest) -> Rules:
    return with_length(unseated(LEARNERS_RULES.of(request)), "round")


def _open_round(request: SiteRequest, way: StoredMatch.Way) -> Participation | None:
    return Participation.objects.of(request.find_learner()).played_as(way).unfinished().first()
