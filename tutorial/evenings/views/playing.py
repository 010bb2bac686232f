"""One table's page. Anyone in the room can play or score from it, and the host gives results."""

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.referee.counting import TypedCount
from game.serving import limits
from game.serving.addresses import link_for_any_reader
from game.serving.errors import NotFound
from game.serving.languages import in_the_readers_language
from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest
from game.wording.sentences import say
from tutorial.evenings import hosting, tables
from tutorial.evenings.board import Board
from tutorial.evenings.forms import ResultForm
from tutorial.evenings.log import Scored
from tutorial.evenings.models import Evening, id_of
from tutorial.evenings.tournament import Game, Tournament


def _game(tournament: Tournament, key: str) -> Game:
    if key not in tournament.drawn:
        raise NotFound(_("This tournament has no such game."))
    return tournament.drawn[key]


@require_http_methods(["GET", "HEAD", "POST"])
@in_the_readers_language
def table(request: SiteRequest, evening_code: str, game_key: str) -> HttpResponse:
    learner, is_posted = request.find_learner(), request.method == "POST"
    evening_id = id_of(evening_code)
    evening = hosting.own(evening_id, learner) if is_posted else hosting.find(evening_id)
    board = Board(evening)
    shown = board.table(game := _game(board.tournament, game_key))
    form = ResultForm(request.POST if is_posted else None, evening, board.tournament, shown)
    if "clear" in request.POST:
        return _give_the_result(request, evening, Scored(game_key))
    if form.is_valid() and not form.is_doubted:
        return _give_the_result(request, evening, form.score())
    stage, totals = board.stage_of(game), list(game.score.totals) if game.score else []
    context = {
        "section": "referee",
        "evening": evening,
        "is_host": evening.host_id == learner,
        "stage": stage,
        "is_of_this_stage": stage and stage.number == len(board.tournament.stages),
        "table": shown,
        "reported": TypedCount(form.names, totals).in_words if totals else None,
        "names": board.tournament.names(game.seats),
        "sheet": tables.own_sheet(learner, evening, game) if learner else None,
        "link": link_for_any_reader(request, request.path),
        "form": form,
    }
    status = REFUSED if is_posted else 200
    return personal_page(request, "evenings/table.html", context, status=status)


def _give_the_result(request: SiteRequest, evening: Evening, score: Scored) -> HttpResponse:
    with hosting.changing(evening.id, evening.host_id) as desk:
        was = desk.tournament
        stage = was.stage_of(game := _game(was, score.game))
        if stage is None:
            messages.error(request, _("That game has been called off, so nothing was saved."))
        elif score.winner is None and stage.key != was.last_drawn:
            messages.error(request, _("That stage is over, so its games must keep a winner."))
        else:
            desk.score(game, score)
            standing = {each.key for each in desk.tournament.games}
            if any(each.key not in standing for each in was.games):
                messages.info(request, _("That changes who went through, so check the tables."))
    return redirect(evening)


def _to_be_played(
    request: SiteRequest, evening_code: str, game_key: str
) -> tuple[Evening, Tournament, Game] | None:
    evening = hosting.find(id_of(evening_code))
    tournament = evening.replay()
    game = _game(tournament, game_key)
    if not tournament.is_to_be_played(game):
        return None
    limits.NEW_GAMES.count_or_refuse(request.ensure_learner())
    return evening, tournament, game


@require_POST
def start(request: SiteRequest, evening_code: str, game_key: str) -> HttpResponse:
    """On this phone: a score sheet, or else a match."""
    if (found := _to_be_played(request, evening_code, game_key)) is None:
        return redirect("evenings:table", evening_code, game_key)
    if "on_one_phone" in request.POST:
        return redirect(tables.deal_on_one_phone(request.ensure_learner(), *found))
    sheet = tables.sheet_for(request.ensure_learner(), *found)
    return redirect(sheet)


@require_POST
def sit(request: SiteRequest, evening_code: str, game_key: str) -> HttpResponse:
    if found := _to_be_played(request, evening_code, game_key):
        evening, tournament, game = found
        if request.POST.get("seat") not in list(map(str, range(len(game.seats)))):
            raise BadRequest
        try:
            learner, seat = request.ensure_learner(), int(request.POST["seat"])
            room = tables.sit_down(learner, evening, game_key, seat)
            own, (tapped,) = room.player_of(learner), tournament.names([game.seats[seat]])
            if own and own.name != tapped and room.is_waiting:
                warning = _("You are sitting as {name}. To change that, leave this table first.")
                messages.warning(request, say(warning, name=own.shown_name))
            return redirect(room)
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
    return redirect("evenings:table", evening_code, game_key)
