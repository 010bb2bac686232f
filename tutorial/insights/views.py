"""The way through today's five minutes, and analysing the rounds that wait."""

from dataclasses import replace

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from game.review.assessing import results_of, results_unless_busy
from game.serving.lanes import Lane, in_lane
from game.serving.pages import go_to, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.serving.searching import patiently_for
from game.table.seats import Seat
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.report import play_report
from tutorial.insights.today.outcome import findings
from tutorial.insights.today.plan import Profile
from tutorial.insights.today.practice import Practice
from tutorial.insights.today.steps import CAN_BE_TURNED_DOWN

#: With no script each request takes a tap, so it does more.
ROUNDS_A_TAP = 5


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    """Begins a practice, unless one is under way."""
    practice = Practice.todays(request)
    without = practice.without if practice else []
    refused = [each for each in CAN_BE_TURNED_DOWN if each == request.GET.get("without")]
    if practice is None or practice.is_over:
        practice = Practice.begin(Profile.of(request), {*without, *refused})
    elif refused:
        afresh = Practice.begin(Profile.of(request), {*without, *refused})
        practice = replace(afresh, began=practice.began, levels=practice.levels)
    return _lead_on(request, practice)


@require_safe
def go_on(request: SiteRequest) -> HttpResponse:
    """Never begins a practice, so a second tap at the end of one shows the end again."""
    practice = Practice.of(request)
    return _lead_on(request, practice) if practice else go_to(request, reverse("home"))


@require_safe
def done(request: SiteRequest) -> HttpResponse:
    return _outcome(request)


@in_lane(Lane.REVIEWING)
@require_POST
def analyse(request: SiteRequest) -> HttpResponse:
    """The newest of the rounds that wait. The reply asks again while any are left."""
    waiting = OwnPlay.of(request.find_learner()).waiting
    run = patiently_for(request)
    is_for_today = "today" in request.POST
    if not wants_fragment(request):
        for part in waiting[:ROUNDS_A_TAP]:
            results_of(Seat(part), run)
        return go_to(request, reverse("insights:done" if is_for_today else "learners:progress"))
    is_busy = bool(waiting) and results_unless_busy(Seat(waiting[0]), run) is None
    if is_for_today:
        return _outcome(request, is_busy=is_busy)
    context = play_report(Profile.of(request)) | {"is_busy": is_busy}
    return personal_page(request, "insights/_own_play.html", context)


def _lead_on(request: SiteRequest, practice: Practice) -> HttpResponse:
    practice, address = practice.advanced(request.find_learner())
    response = go_to(request, address or reverse("insights:done"))
    practice = replace(practice, learner=request.find_learner(), last_step=timezone.now())
    practice.keep(request, response)
    return response


def _outcome(request: SiteRequest, *, is_busy: bool = False) -> HttpResponse:
    practice, learner = Practice.of(request), request.find_learner()
    if practice is None or not practice.is_over:
        return go_to(request, reverse("home"))
    play = OwnPlay.of(learner)
    context = {
        "section": "exercises",
        "is_yesterdays": practice.ended_before_today,
        "findings": findings(practice, learner, play),
        "play": play,
        "is_busy": is_busy,
    }
    return personal_page(request, "insights/done.html", context, fragment="outcome")
