"""Starting, listing and loading games."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from django.core.paginator import Paginator
from django.forms.boundfield import BoundWidget
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from game.rules.ruleset import ONLINE
from game.serving import limits
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.pages import form_page, personal_page
from game.serving.requests import SiteRequest
from game.table import dealing
from game.table.dealing import Setup
from game.table.forms import LEVEL_NAMES, RecordForm, StartForm
from game.table.listing import Summary, summaries
from game.table.models import GameKind, Participation, Player, StoredMatch, ways_to_resume
from game.table.sitters import Sitter, usual_sitter

Way = StoredMatch.Way
GAMES_A_PAGE = 20


class Opponent(NamedTuple):
    option: BoundWidget
    sitter: Sitter
    #: The reader's rounds against it.
    played: int
    won: int


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: SiteRequest) -> HttpResponse:
    own_rules, kinds = LEARNERS_RULES.of(request), Player.objects.kinds_of(request.find_learner())
    data = request.POST if request.method == "POST" else None
    form = StartForm(data, own_rules=own_rules, usual=_usual_setup(request, kinds))
    if form.is_valid():
        learner = request.ensure_learner()
        limits.NEW_GAMES.count_or_refuse(learner)
        started = dealing.start_match(learner, form.setup(), form.cleaned_data["game"])
        return form.remember_rules(request, redirect(started))
    context = {
        "own_rules": own_rules,
        "usual_rules": form.usual_rules(),
        "is_coached": "coach" in request.GET,
        "opponents": _opponents(request, form, kinds),
        "unfinished": _unfinished(request, kinds),
        "kinds": kinds,
    }
    return LEARNERS_RULES.remember(request, form_page(request, "table/lobby.html", form, context))


def _opponents(request: SiteRequest, form: StartForm, kinds: Set[GameKind]) -> list[Opponent]:
    records = {}
    if any(kind.way == Way.AGAINST_BOTS for kind in kinds):
        records = Participation.objects.of(request.find_learner()).played_and_won_by_level()
    return [
        Opponent(option, usual_sitter(1, level), *records.get(level, (0, 0)))
        for level, option in zip(LEVEL_NAMES, form["level"], strict=True)
    ]


def _unfinished(request: SiteRequest, kinds: Set[GameKind]) -> list[Summary]:
    if not (ways := ways_to_resume(kinds)):
        return []
    parts = Participation.objects.of(request.find_learner()).going_on().played_as(*ways)
    return summaries(parts.with_turn().latest_of_each_match())


def _usual_setup(request: SiteRequest, kinds: Set[GameKind]) -> Setup:
    """The last match's, but for what the link asks."""
    setup = Setup(ONLINE, "beginner")
    if any(kind.way == Way.AGAINST_BOTS for kind in kinds):
        games = Participation.objects.of(request.find_learner()).played_as(Way.AGAINST_BOTS)
        setup = Setup.of(last) if (last := games.first()) else setup
    if "rules" in request.GET:
        setup = replace(setup, rules=LEARNERS_RULES.of(request))
    if (level := request.GET.get("level", "")) in LEVEL_NAMES:
        setup = replace(setup, level=level)
    if "coach" in request.GET:
        setup = Setup(setup.rules, "strong", face=setup.face)
    if any(kind.way == Way.BY_LINK for kind in kinds):
        setup = replace(setup, face=Player.objects.last_face_of(request.find_learner()))
    return setup


@require_safe
def finished_games(request: SiteRequest) -> HttpResponse:
    finished = Participation.objects.of(request.find_learner()).to_look_back_on()
    rows = finished.one_a_round().with_turn().last_dealt_first()
    page = Paginator(rows, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return personal_page(request, "table/finished.html", {"page": page, "games": summaries(page)})


@require_http_methods(["GET", "HEAD", "POST"])
def load(request: SiteRequest) -> HttpResponse:
    form = RecordForm(request.POST, request.FILES) if request.method == "POST" else RecordForm()
    if form.is_valid():
        learner = request.ensure_learner()
        limits.NEW_GAMES.count_or_refuse(learner)
        return redirect("review:own", dealing.store_record(learner, **form.cleaned_data).id)
    return form_page(request, "table/load.html", form)


@require_safe
def about_bots(request: SiteRequest) -> HttpResponse:
    characters = {level: usual_sitter(1, level) for level in LEVEL_NAMES}
    return personal_page(request, "table/bots.html", {"characters": characters})
