"""A game in progress."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from game.language.reading import read_number
from game.rules.round import Round
from game.table import coach, play
from game.table.forms import HelpForm
from game.table.matches import match_up_to
from game.table.models import Game
from game.table.picking import Pick, read_pick
from game.table.scene import Scene
from game.table.views.access import demand_room_for_a_game, own_game
from game.web import limits
from game.web.pages import REFUSED, STALE, personal_page
from game.web.requests import SiteRequest, wants_fragment


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    state = game.replay()
    if request.method != "POST":
        return _table(request, game, state)
    if state.is_over or read_number(request.POST.get("turn", "")) != state.board.turn:
        moved_on = _("The game had moved on, so that was not played. This is the table now.")
        return _table(request, game, state, Pick(message=moved_on), STALE)
    limits.BOT_MOVES.demand(game.owner_id)
    if "hint" in request.POST:
        play.mark_helped(game)
        hint = coach.hint(state.view(game.seat), names_the_move=request.POST["hint"] == "move")
        return _table(request, game, state, hint, has_idea=True)
    if "undo" in request.POST:
        play.undo(game, state)
        return _after_change(request, game)
    return _move(request, game, state, request.POST)


@require_POST
def set_help(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game, form = own_game(request, game_id), HelpForm(request.POST)
    if form.is_valid() and game.place is None:
        game.tutor, game.memory = form.cleaned_data["tutor"], form.cleaned_data["memory"]
        game.save(update_fields=["tutor", "memory"])
        if game.tutor or game.memory:
            play.mark_helped(game)
    return redirect(game)


@require_POST
def again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    if game.place is None:
        return redirect(game)
    demand_room_for_a_game(game.owner_id)
    return redirect(play.play_again(game))


@require_POST
def discard(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    if game.place is None:
        game.delete()
    return redirect("table:lobby")


def _move(request: SiteRequest, game: Game, state: Round, data: QueryDict) -> HttpResponse:
    view = state.view(game.seat)
    pick = read_pick(data, view)
    if pick.move is None:
        return _table(request, game, state, pick, 200 if pick.is_proposal else REFUSED)
    is_unwarned = game.tutor and data.get("warned") != str(pick.move)
    if is_unwarned and (warning := coach.warning(view, pick.move)):
        return _table(request, game, state, warning, warned=str(pick.move))
    play.make_move(game, state, pick.move)
    return _after_change(request, game, acts_out=True)


def _after_change(request: SiteRequest, game: Game, **context: Any) -> HttpResponse:
    if wants_fragment(request):
        return _table(request, game, game.replay(), **context)
    return redirect(game)


def _table(
    request: SiteRequest,
    game: Game,
    state: Round,
    pick: Pick | None = None,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    scene, rules = Scene(state.view(game.seat)), state.board.rules
    # The template gets neither the game nor the round: both hold the hidden cards.
    context |= {
        "game_id": game.id,
        "scene": scene,
        "pick": pick or Pick(),
        "helped": game.helped,
        "shows_unseen": game.memory,
        "help_form": HelpForm(initial={"tutor": game.tutor, "memory": game.memory}),
        "can_undo": state.board.turn >= rules.players,
    }
    if rules.target and game.level:
        sides = (rules.side_of(game.seat + step) for step in range(rules.sides))
        context |= {"sheet": match_up_to(game), "columns": [scene.side_name(s) for s in sides]}
    return personal_page(request, "table/game.html", context, fragment="table", status=status)
