"""The addresses that choose a puzzle, and the page of themes."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach import Theme
from game.serving.errors import NotFound
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from tutorial.puzzles import bank
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt, code_in
from tutorial.puzzles.puzzle import Puzzle
from tutorial.puzzles.themes import OfferedTheme, theme_named
from tutorial.puzzles.views.puzzle_page import puzzle_page


@require_safe
def next_puzzle(request: SiteRequest) -> HttpResponse:
    return _set_next(request, None)


@require_safe
def next_of_theme(request: SiteRequest, slug: str) -> HttpResponse:
    if (theme := theme_named(slug)) is None:
        raise NotFound(_("There is no theme by that name."))
    return _set_next(request, theme)


@require_safe
def next_own(request: SiteRequest) -> HttpResponse:
    theme = theme_named(request.GET.get("theme", ""))
    learner = request.find_learner()
    if position := OwnPosition.objects.due(learner, theme).first():
        return puzzle_page(request, Puzzle.parse(position.code, position.sittings + 1), theme)
    if OwnPosition.objects.due(learner).exists():
        messages.info(request, _("No position on that theme is waiting now, but others are."))
    else:
        messages.info(request, _("No position from your own games is waiting now."))
    return redirect("puzzles:themes")


@require_safe
def daily(request: SiteRequest) -> HttpResponse:
    return puzzle_page(request, _todays())


@require_safe
def themes(request: SiteRequest) -> HttpResponse:
    learner = request.find_learner()
    answers = PuzzleAttempt.objects.answered_by(learner).filter(is_repeat=False).order_by()
    results = Counter(answers.values_list("kind", "right"))
    context = {
        "section": "exercises",
        "rating": PuzzleAttempt.objects.rating_of(learner),
        "today": timezone.localdate(),
        "daily": _todays().attempt_of(learner),
        "due": OwnPosition.objects.due(learner).count(),
        "themes": [OfferedTheme(each, results[each, True], results[each, False]) for each in Theme],
    }
    return personal_page(request, "puzzles/themes.html", context)


def _set_next(request: SiteRequest, theme: Theme | None) -> HttpResponse:
    """One that was begun comes before any that is new."""
    learner = request.find_learner()
    attempts = PuzzleAttempt.objects.of(learner).filter(is_repeat=False)
    begun = attempts.filter(day=None, **({"kind": theme} if theme else {}))
    if attempt := begun.first():
        return puzzle_page(request, Puzzle.parse(attempt.code), theme, attempt)
    rating = PuzzleAttempt.objects.rating_of(learner)
    met = set(map(code_in, attempts.values_list("question_id", flat=True)))
    if fresh := bank.next_for(learner, rating.value, met, theme):
        asked = Puzzle.parse(fresh.code)
        return puzzle_page(request, asked, theme, asked.new_attempt(learner), rating=rating)
    messages.success(request, _("You have tried every one of those puzzles."))
    return redirect("puzzles:themes")


def _todays() -> Puzzle:
    return Puzzle.parse(bank.daily(timezone.localdate()).code)
