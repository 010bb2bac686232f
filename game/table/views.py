from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.language.reading import read_number
from game.rules.round import Round
from game.table import play
from game.table.forms import LEVEL_NAMES, StartForm
from game.table.listing import summaries
from game.table.models import Game
from game.table.picking import Pick, read_pick
from game.table.scene import Scene
from game.web.errors import Missing
from game.web.pages import REFUSED, STALE, personal_page
from game.web.requests import SiteRequest, wants_fragment


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: SiteRequest) -> HttpResponse:
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        level, game_id = form.cleaned_data["level"], form.cleaned_data["game"]
        return redirect(play.start_game(request.ensure_learner(), form.rules(), level, game_id))
    own = Game.objects.filter(owner=request.find_learner())
    context = {
        "form": form,
        "unfinished": summaries(own.filter(place=None)),
    }
    return personal_page(
        request, "table/lobby.html", context, status=REFUSED if form.errors else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    state = game.replay()
    if request.method != "POST":
        return _table(request, game, state)
    if state.is_over or read_number(request.POST.get("turn", "")) != state.board.turn:
        moved_on = _("The game had moved on, so that was not played. This is the table now.")
        return _table(request, game, state, Pick(message=moved_on), STALE)
    pick = read_pick(request.POST, state.view(game.seat))
    if pick.move is None:
        return _table(request, game, state, pick, 200 if pick.is_proposal else REFUSED)
    play.make_move(game, state, pick.move)
    return _table(request, game, game.replay()) if wants_fragment(request) else redirect(game)


@require_POST
def again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    return redirect(game if game.place is None else play.play_again(game))


def own_game(request: SiteRequest, game_id: UUID) -> Game:
    game = Game.objects.filter(id=game_id).first()
    if game is None:
        raise Missing(_("There is no such game. You can start a new one."))
    if game.owner_id != request.find_learner():
        raise PermissionDenied(
            _("This game is someone else's, or was started in another browser. Start your own.")
        )
    return game


def _table(
    request: SiteRequest, game: Game, state: Round, pick: Pick | None = None, status: int = 200
) -> HttpResponse:
    # The template gets neither the game nor the round: both hold the hidden cards.
    context = {
        "game_id": game.id,
        "level": LEVEL_NAMES[game.level],
        "scene": Scene(state.view(game.seat)),
        "pick": pick or Pick(),
    }
    return personal_page(request, "table/game.html", context, fragment="table", status=status)
