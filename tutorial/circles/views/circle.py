"""A circle's own page, and its results."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID, uuid4
from zlib import crc32

from django.core.exceptions import BadRequest, PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from game.serving import limits
from game.serving.addresses import link_for_any_reader
from game.serving.pages import go_to, personal_page
from game.serving.requests import SiteRequest
from game.table.models import StoredMatch
from tutorial.circles import membership, results, tables
from tutorial.circles.calls import Awaited
from tutorial.circles.forms import StrikeForm
from tutorial.circles.membership import NoSuchCircle, Roster
from tutorial.circles.models import Member, Place

RESULTS_A_PAGE = 20


def attendance(roster: Roster, matches: Sequence[StoredMatch]) -> int:
    """Who is here, and which games go on. Neither raises a version, so a page compares this too."""
    here = [each.pk for each in roster.inside if each.is_here]
    return crc32(repr((here, sorted(each.id for each in matches))).encode())


@require_safe
def page(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    roster = membership.read(circle_id)
    circle, own = roster.circle, roster.of(request.find_learner())
    if own is None:
        raise NoSuchCircle
    if own.is_invited:
        return go_to(request, circle.join_path)
    context = {"section": "table", "circle": circle, "me": own}
    if own.is_inside:
        context |= _for_a_member(request, roster, own)
    else:
        context |= {"awaited": Awaited({circle.id: circle.version}), "attendance": ""}
    return personal_page(request, "circles/circle.html", context, fragment="circle")


def _for_a_member(request: SiteRequest, roster: Roster, own: Member) -> dict[str, Any]:
    circle, room, matches = (
        roster.circle,
        tables.latest_table(roster.circle),
        tables.going_on(roster),
    )
    if room and not room.is_waiting:
        room = None
    awaited = [*matches, *([room.match] if room else [])]
    askers = roster.asking if own.is_keeper else []
    return {
        "awaited": Awaited(
            {circle.id: circle.version} | {each.id: each.version for each in awaited}
        ),
        "attendance": attendance(roster, matches),
        "room": room,
        "is_seated": room and room.player_of(own.learner_id),
        "has_a_free_seat": room and room.has_a_seat_for(own.learner_id),
        "is_open": tables.is_open(room, roster),
        "has_others_with_phones": any(each.learner_id for each in roster.listed if each != own),
        "games": tables.games(roster, own, matches) if matches else [],
        "standings": sorted(
            roster.inside, key=lambda each: (-each.won, not each.played, each.played)
        ),
        "here": [each.shown_name for each in roster.inside if each.is_here and each != own],
        "invited": [each for each in roster.everyone if each.is_invited],
        "askers": [(each, roster.namesake(each.plain_name)) for each in askers],
        "all_askers": " ".join(str(each.pk) for each in askers),
        "result_count": circle.results.count(),
        "most_results": limits.MOST_RESULTS,
        "link": link_for_any_reader(request, circle.join_path),
        "new_game": uuid4(),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def latest_results(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _strike_out(request, circle_id)
    roster = membership.read(circle_id)
    own = roster.member(request.find_learner())
    places = Prefetch("places", Place.objects.select_related("member").order_by("pk"))
    latest = roster.circle.results.order_by("-ended", "-pk").prefetch_related(places)
    shown = Paginator(latest, RESULTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"section": "table", "circle": roster.circle, "me": own, "page": shown}
    return personal_page(request, "circles/results.html", context)


def _strike_out(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    learner, form = request.find_learner(), StrikeForm(request.POST)
    with membership.changing(circle_id, learner) as roster:
        own = roster.member(learner)
        if not form.is_valid():
            raise BadRequest
        strike, restore = form.cleaned_data["strike"], form.cleaned_data["restore"]
        if result := roster.circle.results.filter(pk=strike or restore).first():
            if not own.is_keeper and result.scorer_id != own.pk:
                raise PermissionDenied(_("Only whoever keeps the circle can do that."))
            results.strike_out(result, is_struck_out=bool(strike))
    return redirect(request.get_full_path())
