"""The review of a finished game, for its owner or for anyone with its link."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from game.language.reading import read_number
from game.rules.record_text import write_record
from game.table.coach import Verdict
from game.table.models import Game
from game.table.picking import Pick, read_pick
from game.table.review import Review
from game.table.views.access import own_game, share_url, shared_game
from game.web import limits
from game.web.addresses import origin
from game.web.pages import personal_page
from game.web.requests import SiteRequest


@require_safe
def own(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = own_game(request, game_id)
    return redirect(game) if game.place is None else _review(request, game)


@require_safe
def shared(request: SiteRequest, token: str) -> HttpResponse:
    return _review(request, shared_game(token), is_shared=True)


def _review(request: SiteRequest, game: Game, *, is_shared: bool = False) -> HttpResponse:
    """The summary takes a search for every move, so the first screen comes without it."""
    review = Review(game.replay(), game.seat, partial(limits.count_review, request))
    last = len(review.own_turns)
    number = min(read_number(request.GET.get("move", "")) or 1, last)
    scene = review.scene(number)
    context: dict[str, Any] = {
        "review": review,
        "has_summary": "summary" in request.GET,
        "number": number,
        "last": last,
        "went_back": "back" in request.GET,
        "scene": scene,
        "is_shared": is_shared,
        "helped": game.helped,
        "share_url": origin(request) + share_url(game),
        "record": write_record(review.finished, game.seat),
    }
    if "retry" in request.GET:
        pick = read_pick(request.GET, scene.view) if "chose" in request.GET else Pick()
        context |= {"picking": pick.move is None, "pick": pick, "is_retry": True}
        if pick.move:
            review.before_analysis()
            context["verdict"] = Verdict.on(scene.view, pick.move)
    else:
        context["verdict"] = review.verdict(number)
    fragment = "summary" if "summary" in request.GET else "position"
    return personal_page(request, "table/review.html", context, fragment=fragment)
