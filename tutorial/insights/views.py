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
from tutorial.insights.today.outing import Outing
from tutorial.insights.today.plan import Needs
from tutorial.insights.today.stints import CAN_BE_TURNED_DOWN

#: With no script each request takes a tap, so it does more.
ROUNDS_A_TAP = 5


@require_safe
def today(request: SiteRequest) -> HttpResponse:
    """Begins an outing, unless one is under way."""
    outing = Outing.todays(request)
    without = outing.without if outing else []
    refused = [each for each in CAN_BE_TURNED_DOWN if each == request.GET.get("without")]
    if outing is None or outing.is_over:
        outing = Outing.begin(Needs.of(request), {*without, *refused})
    elif refused:
        afresh = Outing.begin(Needs.of(request), {*without, *refused})
        outing = replace(afresh, began=outing.began, levels=outing.levels)
    return _lead_on(request, outing)


@require_safe
def go_on(request: SiteRequest) -> HttpResponse:
    """Never begins an outing, so a second tap at the end of one shows the end again."""
    outing = Outing.of(request)
    return _lead_on(request, outing) if outing else go_to(request, reverse("home"))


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
    context = play_report(Needs.of(request)) | {"is_busy": is_busy}
    return personal_page(request, "insights/_own_play.html", context)


def _lead_on(request: SiteRequest, outing: Outing) -> HttpResponse:
    outing, address = outing.going_on(request.find_learner())
    response = go_to(request, address or reverse("insights:done"))
    outing = replace(outing, learner=request.find_learner(), last_step=timezone.now())
    outing.keep(request, response)
    return response


def _outcome(request: SiteRequest, *, is_busy: bool = False) -> HttpResponse:
    outing, learner = Outing.of(request), request.find_learner()
    if outing is None or not outing.is_over:
        return go_to(request, reverse("home"))
    play = OwnPlay.of(learner)
    context = {
        "section": "exercises",
        "is_yesterdays": outing.ended_before_today,
        "findings": findings(outing, learner, play),
        "play": play,
        "is_busy": is_busy,
    }
    return personal_page(request, "insights/done.html", context, fragment="outcome")
