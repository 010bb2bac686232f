"""Starting, listing and loading games."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from game.rules.codes import code_of, unseated
from game.rules.ruleset import ONLINE
from game.table import play
from game.table.forms import RecordForm, StartForm
from game.table.listing import summaries, with_move_counts
from game.table.models import Game
from game.table.views.access import demand_room_for_a_game
from game.web.chosen_rules import LEARNERS_RULES
from game.web.pages import form_page, personal_page
from game.web.requests import SiteRequest

GAMES_A_PAGE = 20


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: SiteRequest) -> HttpResponse:
    own_rules, is_coached = LEARNERS_RULES.of(request), "coach" in request.GET
    preset = own_rules if "rules" in request.GET else ONLINE
    initial = {
        "rules": code_of(unseated(preset)),
        "players": preset.players,
        "partners": "" if preset.players < 4 else "on" if preset.partners else "off",
        "level": "strong" if is_coached else "beginner",
    }
    data = request.POST if request.method == "POST" else None
    form = StartForm(data, initial=initial, own_rules=own_rules)
    if form.is_valid():
        owner = request.ensure_learner()
        demand_room_for_a_game(owner)
        chosen = {name: form.cleaned_data[name] for name in ("level", "tutor", "memory")}
        game = Game(id=form.cleaned_data["game"], owner_id=owner, seat=0, **chosen)
        return redirect(play.start_game(game, form.chosen_rules()))
    own = Game.objects.filter(owner=request.find_learner())
    to_resume = Q(place=None) | Q(match_goes_on=True, next=None)
    context = {
        "own_rules": own_rules,
        "is_coached": is_coached,
        "unfinished": summaries(with_move_counts(own.filter(to_resume))),
    }
    return LEARNERS_RULES.remember(request, form_page(request, "table/lobby.html", form, context))


@require_safe
def finished_games(request: SiteRequest) -> HttpResponse:
    finished = Game.objects.filter(owner=request.find_learner(), place__isnull=False)
    page = Paginator(with_move_counts(finished), GAMES_A_PAGE).get_page(request.GET.get("page"))
    return personal_page(request, "table/finished.html", {"page": page, "games": summaries(page)})


@require_http_methods(["GET", "HEAD", "POST"])
def load(request: SiteRequest) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        owner = request.ensure_learner()
        demand_room_for_a_game(owner)
        return redirect("table:review", play.store_record(owner, **form.cleaned_data).id)
    return form_page(request, "table/load.html", form)


@require_safe
def about_bots(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "table/bots.html", {})
