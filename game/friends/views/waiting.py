"""One address invites a stranger, is the seated's waiting room, and then leads to the game."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.friends.forms import ArrangeForm, SitForm
from game.friends.private_links import private_path
from game.friends.room import Closed, Person, Room, RoomStage
from game.serving import limits
from game.serving.addresses import origin
from game.serving.languages import in_the_readers_language
from game.serving.pages import REFUSED, STALE, go_to, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table import refreshing
from game.table.models import Player, StoredMatch, StoredRound
from game.table.views.access import refuse_if_moved


@require_http_methods(["GET", "HEAD", "POST"])
@in_the_readers_language
def room(request: SiteRequest, match_id: UUID) -> HttpResponse:
    try:
        return (_sit if request.method == "POST" else _show)(request, Room(match_id))
    except StoredMatch.DoesNotExist:
        return _closed_page(request, stage=None, status=404)


@require_POST
def arrange(request: SiteRequest, match_id: UUID) -> HttpResponse:
    form, learner = ArrangeForm(request.POST), request.find_learner()
    if not form.is_valid():
        raise BadRequest
    # Whatever became of the room meanwhile, its own page says so.
    with suppress(Closed, StoredMatch.DoesNotExist):
        room, asked = Room(match_id), form.cleaned_data
        if learner and room.player_of(learner):
            if asked["free"]:
                room.free(learner, asked["free"])
            elif asked["partner"]:
                room.make_partner(learner, asked["partner"])
            elif asked["deal"]:
                room.deal(learner, None if asked["was_full"] else asked["level"])
            elif asked["cancel"]:
                room.cancel(learner)
    return redirect("friends:room", match_id)


def _show(request: SiteRequest, room: Room) -> HttpResponse:
    learner = request.find_learner()
    player = room.player_of(learner)
    if player and room.stage == RoomStage.DEALT:
        return go_to(request, room.match.rounds.latest("number").get_absolute_url())
    if player and room.is_waiting:
        return _waiting_page(request, room, player)
    if not player:
        refuse_if_moved(room.players, learner)
    if wants_fragment(request):
        # Only a waiting room asks for a fragment, so its reader was seated until now.
        if room.stage not in (RoomStage.EXPIRED, RoomStage.CANCELLED):
            messages.warning(request, _("You no longer have a seat at this table."))
        return go_to(request, room.get_absolute_url())
    if room.stage != RoomStage.OPEN:
        return _closed_page(request, room.stage)
    form = SitForm(initial=Person.as_last_time(learner)._asdict())
    return _invitation_page(request, room, form)


def _sit(request: SiteRequest, room: Room) -> HttpResponse:
    form = SitForm(request.POST)
    if room.has_a_seat_for(request.find_learner()):
        if not form.is_valid():
            return _invitation_page(request, room, form, REFUSED)
        learner = request.ensure_learner()
        limits.NEW_GAMES.count_or_refuse(learner)
        try:
            with suppress(Closed):
                room.sit(learner, Person(**form.cleaned_data))
        except ValidationError as namesake:
            form.add_error("name", namesake)
            return _invitation_page(request, room, form, REFUSED)
    if not room.player_of(request.find_learner()):
        return _closed_page(request, room.stage, STALE)
    return redirect(StoredRound.objects.latest_of(room.id) or room)


def _invitation_page(
    request: SiteRequest, room: Room, form: SitForm, status: int = 200
) -> HttpResponse:
    context = {"section": "table", "room": room, "form": form, "site": origin(request)}
    return personal_page(request, "friends/invitation.html", context, status=status)


def _waiting_page(request: SiteRequest, room: Room, player: Player) -> HttpResponse:
    is_host = player == room.host
    context = {
        "section": "table",
        "room": room,
        "me": player,
        "is_host": is_host,
        "summons": _("Everyone is here") if is_host and not room.empty_seats else "",
        "link": origin(request) + room.get_absolute_url(),
        "private_path": private_path(player),
        "form": ArrangeForm(),
    }
    page = personal_page(request, "friends/room.html", context, fragment="room")
    return refreshing.sent_only_if_changed(request, page)


def _closed_page(request: SiteRequest, stage: RoomStage | None, status: int = 200) -> HttpResponse:
    context = {"section": "table", "stage": stage}
    return personal_page(request, "friends/closed.html", context, status=status)
