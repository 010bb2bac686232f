"""A puzzle's page, drawn from what is stored, so that a repeated request shows the same."""

import json
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.bots.sight import unseen_cards
from game.coach import Theme
from game.drawing.verdicts import Badge, Remark, ShownVerdict, title_for_an_answer
from game.rules.cards import Card
from game.serving.addresses import origin
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, is_sent_by_script, wants_fragment
from game.serving.searching import analysis_of
from game.table.layout import next_place, table_places
from game.table.picking import Pick
from game.table.pictures import TablePicture
from game.table.scene import Scene
from game.wording.coaching import nudge, theme_name
from game.wording.moves import name_move
from game.wording.numbers import day, digits
from game.wording.sentences import say
from tutorial.puzzles.glicko import Rating
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle, analyse_request
from tutorial.puzzles.solution import Solution
from tutorial.puzzles.themes import OfferedTheme, theme_named


def puzzle_page(
    request: SiteRequest,
    puzzle: Puzzle,
    theme: Theme | None = None,
    attempt: PuzzleAttempt | None = None,
    pick: Pick | None = None,
    status: int = 200,
    rating: Rating | None = None,
) -> HttpResponse:
    """`theme` is the one being practised, to which the next puzzle keeps.

    The learner's `attempt` and `rating` are read here, unless the caller has them.
    """
    learner = request.find_learner()
    attempt = attempt or puzzle.attempt_of(learner)
    reached = Scene(puzzle.view_after(attempt.line))
    solution = Solution.of(puzzle, attempt) if attempt.answered_at else None
    scene = Scene(solution.view) if solution else reached
    context: dict[str, Any] = {
        "section": "exercises",
        "puzzle": puzzle,
        "practised": theme and theme_name(theme),
        "here": puzzle.address(theme),
        "attempt": attempt,
        "rating": rating or PuzzleAttempt.objects.rating_of(learner),
        "scene": scene,
        "question": json.dumps(analyse_request(scene.view)),
        "this_deal": this_deal(scene),
        "pick": pick or Pick(),
    }
    if puzzle.is_played_out:
        capturer = scene.board.last_capturer
        context["other_hand"] = unseen_cards(scene.view)
        context["last_capturer"] = None if capturer is None else scene.name(capturer)
    if wants_fragment(request):
        if solution and len(solution.solved_by) < 2:
            context["acted_out"] = Scene(solution.after_the_reply)
        elif puzzle.is_played_out:
            context["acted_out"] = reached
    if solution:
        marks = {"taken": solution.best.cards, "wrong": solution.wrong_cards}
        picture = TablePicture.of(scene, None, is_picking=False, **marks)
        own = OwnPosition.objects.with_code(learner, puzzle.code).get() if puzzle.sitting else None
        context |= {"solution": solution, "verdict": _verdict(attempt, solution, own)}
        if own:
            context["played"] = say(_("In your game you chose {move}."), move=name_move(own.played))
        context |= _afterwards(request, puzzle, attempt, theme)
    else:
        is_arriving = not wants_fragment(request) and request.method != "POST"
        picture = TablePicture.of(
            scene,
            pick,
            is_picking=True,
            lines=scene.latest[1 - scene.board.rules.players :],
            guidance=_task(puzzle, attempt, scene),
            leaving=last_capture(scene) if is_arriving else (),
        )
        context["is_arriving"] = is_arriving
    context["picture"] = replace(picture, is_swapped_in=is_sent_by_script(request))
    return personal_page(request, "puzzles/puzzle.html", context, fragment="table", status=status)


def _task(puzzle: Puzzle, attempt: PuzzleAttempt, scene: Scene) -> str:
    if attempt.hints:
        return nudge(scene.view, analysis_of(scene.view))
    if attempt.answer:
        return _("Right! Keep going.")
    if puzzle.is_played_out:
        return _("Finish the last deal without a mistake.")
    return _("Find the best move.")


def _verdict(attempt: PuzzleAttempt, solution: Solution, own: OwnPosition | None) -> ShownVerdict:
    reason = solution.main_reason
    remark = Remark(reason, "" if attempt.right and reason else solution.best_named)
    badges = [Badge(_("With a hint, so your level stays"))] if attempt.hints else []
    if own:
        badges = [Badge(_when_it_comes_back(own))]
    if attempt.rating is not None and attempt.change is not None:
        change = digits(f"{attempt.change:+}".replace("-", "\N{MINUS SIGN}"))
        told = format_html('{} <bdi dir="ltr">{}</bdi>', _("Your level"), change)
        badges = [Badge(told, rating=round(attempt.rating))]
    title = title_for_an_answer(is_right=attempt.right, is_given=solution.given is not None)
    return ShownVerdict(attempt.right, title, [remark], badges)


def _when_it_comes_back(own: OwnPosition) -> str:
    if own.due_at is None:
        return _("Mastered")
    # An old verdict must not promise a day that has passed.
    return _("Comes back on %(day)s") % {"day": day(max(own.due_at, timezone.now()))}


def _afterwards(
    request: SiteRequest, puzzle: Puzzle, attempt: PuzzleAttempt, theme: Theme | None
) -> dict[str, Any]:
    context: dict[str, Any] = {
        "link": origin(request) + reverse("puzzles:puzzle", args=[puzzle.code]),
        "next_url": reverse("puzzles:theme", args=[theme]) if theme else reverse("puzzles:next"),
    }
    if its_theme := theme_named(attempt.kind):
        context["its_theme"] = OfferedTheme(its_theme)
        context["is_practising_it"] = its_theme == theme and not puzzle.sitting
    if puzzle.day:
        context["result"] = "\n".join([_result(day(puzzle.day), attempt), context["link"]])
    if puzzle.sitting and OwnPosition.objects.due(attempt.learner_id, theme).exists():
        context["next_url"] = reverse("puzzles:own", query={"theme": theme} if theme else None)
    return context


def _result(when: str, attempt: PuzzleAttempt) -> str:
    """It names no card and no theme."""
    if not attempt.right:
        result = _("❌ Chahar Barg's puzzle for {day} beat me. Can you solve it?")
    elif attempt.hints:
        result = _("💡 I solved Chahar Barg's puzzle for {day} with a hint. Can you do without?")
    else:
        result = _("✅ I solved Chahar Barg's puzzle for {day} at the first try. Can you?")
    return result.format(day=when)


def last_capture(scene: Scene) -> list[Card | None]:
    """The cards of the latest move where they lay, if it was a capture, to be seen leaving."""
    board = scene.board
    if not board.history or not (move := board.history[-1].move).taken:
        return []
    before = table_places(board.opening, board.history[:-1])
    free = next_place(before)
    if free is None or len(before) != len(scene.places):
        return []
    places = [card if card and card in move.taken else None for card in before]
    places[free] = move.card
    return places


def this_deal(scene: Scene) -> list[str]:
    board = scene.board
    first = (board.deal - 1) * board.rules.moves_in_a_deal
    return [scene.told(turn) for turn in range(first, board.turn)]
