"""A puzzle's page, drawn from what is stored, so that a repeated request shows the same."""

import json
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.bots.sight import unseen_cards
from game.coach import Theme
from game.rules.moves import Move
from game.serving.addresses import origin
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.serving.searching import analysis_of
from game.table.picking import Pick
from game.table.scene import Scene
from game.wording.coaching import nudge, theme_name
from game.wording.moves import name_move
from game.wording.numbers import day, digits
from game.wording.sentences import say
from tutorial.puzzles import staging
from tutorial.puzzles.attempts import attempt_at
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle, analyse_request
from tutorial.puzzles.solution import Solution
from tutorial.puzzles.themes import OfferedTheme, theme_named


def puzzle_page(
    request: SiteRequest,
    puzzle: Puzzle,
    theme: Theme | None = None,
    pick: Pick | None = None,
    status: int = 200,
) -> HttpResponse:
    """`theme` is the one being practised, to which the next puzzle keeps."""
    learner = request.find_learner()
    attempt = attempt_at(learner, puzzle)
    reached = Scene(puzzle.view_after(attempt.line))
    solution = Solution.of(puzzle, attempt) if attempt.answered_at else None
    scene = Scene(solution.view) if solution else reached
    context: dict[str, Any] = {
        "section": "exercises",
        "puzzle": puzzle,
        "practised": theme and theme_name(theme),
        "here": puzzle.address(theme),
        "attempt": attempt,
        "rating": PuzzleAttempt.objects.rating_of(learner),
        "scene": scene,
        "question": json.dumps(analyse_request(scene.view)),
        "this_deal": staging.this_deal(scene),
        "pick": pick or Pick(),
    }
    if puzzle.is_played_out:
        capturer = scene.board.last_capturer
        context["other_hand"] = unseen_cards(scene.view)
        context["last_capturer"] = None if capturer is None else scene.name(capturer)
        if wants_fragment(request) and (attempt.right or not solution):
            context["acted_out"] = reached
    if solution:
        context["solution"] = solution
        context |= _afterwards(request, puzzle, attempt, theme)
    else:
        context |= _asking(puzzle, attempt, scene)
        if not wants_fragment(request) and request.method != "POST":
            context |= {"is_arriving": True, "leaving": staging.last_capture(scene)}
    return personal_page(request, "puzzles/puzzle.html", context, fragment="table", status=status)


def _asking(puzzle: Puzzle, attempt: PuzzleAttempt, scene: Scene) -> dict[str, Any]:
    if attempt.hinted:
        task = nudge(scene.view, analysis_of(scene.view))
    elif attempt.moves:
        task = _("Right! Keep going.")
    elif puzzle.is_played_out:
        task = _("Play out the last deal as well as it can be played.")
    else:
        task = _("Find the best move.")
    others = scene.board.rules.players - 1
    return {"task": task, "told": scene.latest[-others:]}


def _afterwards(
    request: SiteRequest, puzzle: Puzzle, attempt: PuzzleAttempt, theme: Theme | None
) -> dict[str, Any]:
    context: dict[str, Any] = {
        "link": origin(request) + reverse("puzzles:puzzle", args=[puzzle.code]),
        "next_url": reverse("puzzles:theme", args=[theme]) if theme else reverse("puzzles:next"),
    }
    if its_theme := theme_named(attempt.theme):
        context["its_theme"] = OfferedTheme(its_theme)
        context["is_practising_it"] = its_theme == theme and not puzzle.sitting
    if attempt.change is not None:
        context["change"] = digits(f"{attempt.change:+}".replace("-", "\N{MINUS SIGN}"))
    if puzzle.day:
        context["result"] = "\n".join([_result(day(puzzle.day), attempt), context["link"]])
    if puzzle.sitting:
        own = OwnPosition.objects.of(attempt.learner_id).get(code=puzzle.code)
        # An old verdict must not promise a day that has passed.
        own.due_on = own.due_on and max(own.due_on, timezone.localdate())
        played = say(_("In your game you chose {move}."), move=name_move(Move.parse(own.played)))
        context |= {"own": own, "played": played}
        if OwnPosition.objects.due(attempt.learner_id, theme).exists():
            context["next_url"] = reverse("puzzles:own", query={"theme": theme} if theme else None)
    return context


def _result(when: str, attempt: PuzzleAttempt) -> str:
    """It names no card and no theme."""
    if not attempt.right:
        result = _("❌ Chahar Barg's puzzle for {day} beat me. Can you solve it?")
    elif attempt.hinted:
        result = _("💡 I solved Chahar Barg's puzzle for {day} with a hint. Can you do without?")
    else:
        result = _("✅ I solved Chahar Barg's puzzle for {day} at the first try. Can you?")
    return result.format(day=when)
