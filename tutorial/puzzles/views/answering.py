"""A puzzle's own address: opening it, taking a hint, and moving."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.rules import NotationError, RulesError
from game.serving import limits
from game.serving.errors import NotFound
from game.serving.lanes import Lane, in_lane
from game.serving.pages import REFUSED, STALE
from game.serving.requests import SiteRequest, wants_fragment
from game.table.picking import Pick, read_pick
from game.wording.reading.text import read_number
from tutorial.puzzles.attempts import attempt_at, record_giving_up, record_hint, record_move
from tutorial.puzzles.models import OwnPosition
from tutorial.puzzles.puzzle import Continuation, Puzzle
from tutorial.puzzles.themes import theme_named
from tutorial.puzzles.views.puzzle_page import puzzle_page


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: SiteRequest, code: str) -> HttpResponse:
    asked = _puzzle_or_404(request, code)
    if request.method != "POST":
        return _page(request, asked)
    if "hint" not in request.POST:
        return _move(request, asked)
    record = record_giving_up if request.POST["hint"] == "answer" else record_hint
    record(_counted_learner(request), asked)
    return _after_change(request, asked)


def _move(request: SiteRequest, asked: Puzzle) -> HttpResponse:
    attempt = attempt_at(request.find_learner(), asked)
    line, shown = attempt.line, _shown_line(request, asked, attempt.line)
    if shown is None:
        return _too_late(request, asked)
    pick = read_pick(request.POST, asked.view_after(shown))
    if shown == line and attempt.answered_at is None:
        if pick.move is None:
            return _page(request, asked, pick, 200 if pick.is_proposal else REFUSED)
        learner = _counted_learner(request)
        record_move(learner, asked, shown, asked.advance(shown, pick.move))
        line = attempt_at(learner, asked).line
    # A move that is stored already was sent again after a lost reply.
    is_stored = line[: len(shown) + 1] == (*shown, pick.move)
    return _after_change(request, asked) if is_stored else _too_late(request, asked)


def _shown_line(request: SiteRequest, asked: Puzzle, line: Continuation) -> Continuation | None:
    """The moves before the position that the form names, if the learner has stood there."""
    board = asked.start.board
    stood_at = {board.turn + made: line[:made] for made in range(0, len(line) + 1, 2)}
    turn = read_number(request.POST.get("turn", ""))
    return stood_at.get(max(stood_at) if turn is None else turn)


def _too_late(request: SiteRequest, asked: Puzzle) -> HttpResponse:
    message = _("You had moved already, and your first move is the one that counts.")
    return _page(request, asked, Pick(message=message), STALE)


def _after_change(request: SiteRequest, asked: Puzzle) -> HttpResponse:
    return _page(request, asked) if wants_fragment(request) else redirect(request.get_full_path())


def _page(
    request: SiteRequest, asked: Puzzle, pick: Pick | None = None, status: int = 200
) -> HttpResponse:
    return puzzle_page(request, asked, theme_named(request.GET.get("theme", "")), pick, status)


def _counted_learner(request: SiteRequest) -> int:
    limits.MOVES.count_or_refuse(learner := request.ensure_learner())
    return learner


def _puzzle_or_404(request: SiteRequest, code: str) -> Puzzle:
    """To anyone else, and before it is due, an own position is a puzzle like any other."""
    try:
        asked = Puzzle.parse(code)
    except (NotationError, RulesError):
        raise NotFound(_("That link names no puzzle. It may have been cut short.")) from None
    sitting = read_number(request.GET.get("sitting", ""))
    if sitting and OwnPosition.objects.has_reached(request.find_learner(), code, sitting):
        return replace(asked, sitting=sitting)
    return asked
