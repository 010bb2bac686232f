"""A puzzle's own address: opening it, taking a hint, and moving."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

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
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle
from tutorial.puzzles.themes import theme_named
from tutorial.puzzles.views.puzzle_page import puzzle_page
from tutorial.questions.answering import Entry, Question, take_answer
from tutorial.questions.playing_out import Line, advance
from tutorial.questions.task import Verdict


@in_lane(Lane.PLAYING)
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: SiteRequest, code: str) -> HttpResponse:
    asked = _puzzle_or_404(request, code)
    if request.method == "POST":
        return take_answer(request, PuzzleQuestion(asked))
    return _page(request, asked)


class SentMove(NamedTuple):
    #: The moves before the position that its form names. None if the learner never stood there.
    after: Line | None
    pick: Pick
    #: Whether that position still waits for its move.
    is_in_time: bool


@dataclass(frozen=True)
class PuzzleQuestion(Question[PuzzleAttempt, SentMove | None]):
    puzzle: Puzzle

    def judge(self, request: SiteRequest) -> tuple[SentMove | None, Entry | None]:
        if "hint" in request.POST:
            limits.MOVES.count_or_refuse(request.ensure_learner())
            gives_up = request.POST["hint"] == "answer"
            return None, Entry(verdict=Verdict(False)) if gives_up else Entry(hint=1)
        attempt = self.puzzle.attempt_of(request.find_learner())
        if (line := _shown_line(request, self.puzzle, attempt.line)) is None:
            return SentMove(None, Pick(), is_in_time=False), None
        view = self.puzzle.view_after(line)
        pick = read_pick(request.POST, view)
        sent = SentMove(line, pick, line == attempt.line and attempt.answered_at is None)
        if not (sent.is_in_time and pick.move):
            return sent, None
        limits.MOVES.count_or_refuse(request.ensure_learner())
        moves, is_right = advance(view, pick.move, self.puzzle.accepted_after(line))
        verdict = None if is_right is None else Verdict(is_right)
        return sent, Entry(list(map(str, line + moves)), verdict, stage=len(line))

    def attempt_of(self, learner: int) -> PuzzleAttempt:
        return self.puzzle.attempt_of(learner)

    def stage(self, attempt: PuzzleAttempt) -> int:
        return len(attempt.answer)

    def missed_before(self, attempt: PuzzleAttempt) -> OwnPosition | None:
        if not attempt.sitting:
            return None
        own = OwnPosition.objects.with_code(attempt.learner_id, attempt.code)
        if position := own.filter(sittings=attempt.sitting - 1).first():
            attempt.kind = position.kind
        return position

    def count(self, attempt: PuzzleAttempt, verdict: Verdict) -> None:
        attempt.rate(PuzzleAttempt.objects.rating_of(attempt.learner_id))

    def reply(
        self, request: SiteRequest, sent: SentMove | None, attempt: PuzzleAttempt | None
    ) -> HttpResponse:
        attempt = attempt or self.puzzle.attempt_of(request.find_learner())
        page = partial(_page, request, self.puzzle, attempt)
        if sent and sent.is_in_time and sent.pick.move is None:
            return page(sent.pick, 200 if sent.pick.is_proposal else REFUSED)
        if sent and not _is_stored(sent, attempt.line):
            message = _("You had moved already, and your first move is the one that counts.")
            return page(Pick(message=message), STALE)
        return page() if wants_fragment(request) else redirect(request.get_full_path())


def _is_stored(sent: SentMove, line: Line) -> bool:
    """Just now, or before, if it was sent again after a lost reply."""
    return sent.after is not None and line[: len(sent.after) + 1] == (*sent.after, sent.pick.move)


def _shown_line(request: SiteRequest, asked: Puzzle, line: Line) -> Line | None:
    """The moves before the position that the form names, if the learner has stood there."""
    board = asked.start.board
    stood_at = {board.turn + made: line[:made] for made in range(0, len(line) + 1, 2)}
    turn = read_number(request.POST.get("turn", ""))
    return stood_at.get(max(stood_at) if turn is None else turn)


def _page(
    request: SiteRequest,
    asked: Puzzle,
    attempt: PuzzleAttempt | None = None,
    pick: Pick | None = None,
    status: int = 200,
) -> HttpResponse:
    theme = theme_named(request.GET.get("theme", ""))
    return puzzle_page(request, asked, theme, attempt, pick, status)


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
