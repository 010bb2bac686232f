"""Sitting down at a circle's table, playing in one room, and watching."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.friends.room import RoomStage
from game.friends.watching import watching
from game.serving import limits
from game.serving.errors import NotFound
from game.serving.pages import REFUSED, form_page, go_to, personal_page
from game.serving.requests import SiteRequest
from game.table import refreshing
from game.table.models import Participation, StoredMatch
from tutorial.circles import membership, results, tables
from tutorial.circles.forms import PlayForm, TogetherForm


@require_POST
def play(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    roster, form = membership.read(circle_id), PlayForm(request.POST)
    own = roster.member(request.find_learner())
    learner = own.learner_id or 0
    if not form.is_valid():
        raise BadRequest
    room, chosen = tables.latest_table(roster.circle), form.cleaned_data["table"]
    if chosen and not (room and room.stage == RoomStage.OPEN):
        if room and room.player_of(learner) and not room.match.has_ended:
            return redirect(room)
        messages.info(request, _("That table has no free seat now. You can open another."))
        return redirect(roster.circle)
    if not (chosen or tables.is_open(room, roster)) and (
        game := tables.game_to_go_back_to(roster, own)
    ):
        return redirect(game)
    limits.NEW_GAMES.count_or_refuse(learner)
    try:
        room = tables.sit_down(circle_id, learner, form.cleaned_data["game"], chosen)
    except ValidationError as namesake:
        messages.error(request, namesake.messages[0])
        return redirect(room or roster.circle)
    return redirect(room)


@require_http_methods(["GET", "HEAD", "POST"])
def together(request: SiteRequest, circle_id: UUID) -> HttpResponse:
    roster = membership.read(circle_id)
    own = roster.member(request.find_learner())
    form = TogetherForm(request.POST if request.method == "POST" else None, roster.inside, own)
    context = {"section": "table", "circle": roster.circle, "me": own}
    if not form.is_valid():
        return form_page(request, "circles/together.html", form, context)
    if form.asks_for_a_partner:
        return personal_page(
            request, "circles/partners.html", context | {"form": form}, status=REFUSED
        )
    limits.NEW_GAMES.count_or_refuse(own.learner_id)
    players, rules = form.seating(roster.circle.rules)
    form_id, on_a_sheet = form.cleaned_data["game"], form.cleaned_data["on_a_sheet"]
    return redirect(tables.start_together(own, players, rules, form_id, on_a_sheet=on_a_sheet))


@require_safe
def watch(request: SiteRequest, circle_id: UUID, match_id: UUID) -> HttpResponse:
    """It follows the match from round to round."""
    roster = membership.read(circle_id)
    own = roster.member(request.find_learner())
    parts = Participation.objects.filter(
        round__match__in=results.matches_among(roster.inside, match=match_id)
    )
    latest = parts.select_related("round__match", "player").order_by(
        "-round__number", "player__number"
    )
    if (part := latest.first()) is None:
        raise NotFound(_("This circle has no such game."))
    context = watching(part) | {"circle": roster.circle, "here": request.path, "section": "table"}
    if any(each.learner_id == own.learner_id for each in context["players"]):
        return go_to(request, part.round.get_absolute_url())
    rematches = StoredMatch.objects.filter(rematch_of=match_id)
    if part.round.match.has_ended and (rematch := rematches.first()):
        context["rematch_url"] = reverse("circles:watch", args=[circle_id, rematch.id])
    page = personal_page(request, "circles/watch.html", context, fragment="table")
    return refreshing.sent_only_if_changed(request, page)
