"""What a finished attempt is told: the best move, its cause, and the line that follows."""

from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game.bots.analysis import Analysis
from game.coach import reasons, reasons_for
from game.rules.board import Board
from game.rules.cards import NO_CARDS, Cards
from game.rules.moves import Move
from game.rules.view import View
from game.serving.searching import analysis_of
from game.table.scene import Scene
from game.wording.coaching import estimate_note, in_words, lead, suggest
from game.wording.moves import name_move
from game.wording.sentences import paragraph, say
from tutorial.puzzles.models import PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle
from tutorial.questions.playing_out import Line, best_line, view_after

#: They say what a move is worth or how the game stands, and not what the move does.
NOT_CAUSES = (
    reasons.PaysLater,
    reasons.WinsMoreOften,
    reasons.KnownHand,
    reasons.AsGood,
    reasons.RaceStands,
)


class ToldMove(NamedTuple):
    mover: str
    move: str
    sur_points: int


@dataclass(frozen=True)
class Solution:
    #: The position that decided the attempt: where it went wrong, or else the first.
    view: View
    #: None for one who asked to be shown.
    given: Move | None
    #: The moves from there on, if they were right.
    solved_by: Line = ()

    @staticmethod
    def of(puzzle: Puzzle, attempt: PuzzleAttempt) -> "Solution":
        line = attempt.line
        if attempt.right:
            return Solution(puzzle.start, line[0], line)
        # Each right move is followed by its reply, so a wrong one is the odd one out.
        if len(line) % 2:
            return Solution(puzzle.view_after(line[:-1]), line[-1])
        return Solution(puzzle.view_after(line), None)

    @cached_property
    def analysis(self) -> Analysis:
        return analysis_of(self.view)

    @property
    def best(self) -> Move:
        return self.solved_by[0] if self.solved_by else self.analysis.best.move

    @property
    def analysis_url(self) -> str:
        tried = {"try": str(self.given or self.best)}
        return reverse("review:analysis", args=[self.view], query=tried)

    @property
    def wrong_cards(self) -> Cards:
        return self.given.cards - self.best.cards if self.given else NO_CARDS

    @property
    def best_named(self) -> str:
        return suggest(self.best, is_surely_best=not self.analysis.is_cut_short)

    @property
    def main_reason(self) -> str:
        """One reason with no estimated figure in it, preferably about the move played."""
        played = self.given or self.best
        causes = [
            reason
            for reason in self._reasons[:2]
            if not (reason.is_price or isinstance(reason, NOT_CAUSES))
        ]
        causes.sort(key=lambda reason: reason.move != played)
        return paragraph(in_words(causes[:1], named=self.best), estimate_note(self.analysis))

    @property
    def cause(self) -> str:
        return in_words(self._reasons, named=self.best)

    @cached_property
    def _reasons(self) -> list[reasons.Reason]:
        return reasons_for(self.view, self.analysis, self.given or self.best)

    @property
    def after_the_reply(self) -> View:
        """Where the move that was played, or shown, leads once it has met its likeliest reply."""
        move = self.given or self.best
        replies = self.analysis.option(move).replies[:1]
        return view_after(self.view, (move, *(reply.move for reply in replies)))

    @cached_property
    def line(self) -> list[ToldMove]:
        """The best move and what is likeliest to follow; in a last deal, all of it."""
        board, scene, steps = self.view.board, Scene(self.view), []
        for move in self._best_line:
            steps.append(ToldMove(scene.name(board.mover), name_move(move), board.sur_for(move)))
            board = board.play(move)
        return steps

    @property
    def outcome(self) -> str:
        """Where the line is certain."""
        if not self.analysis.is_exact:
            return ""
        board = reduce(Board.play, self._best_line, self.view.board)
        sweep = Scene(View(board, self.view.seat, NO_CARDS)).ending.sweep if board.swept else None
        best = self.analysis.best
        if best.value == 0 and best.match_win is None:
            won = _("If nobody slips, the points are equal and you win the tie.")
            lost = _("If nobody slips, the points are equal and they win the tie.")
            return paragraph(sweep, won if best.win else lost)
        margin = lead(round(best.value))
        return paragraph(sweep, say(_("If nobody slips, you finish {lead}."), lead=margin))

    @cached_property
    def _best_line(self) -> Line:
        if self.analysis.is_exact:
            return self.solved_by or best_line(self.view, self.best)
        likeliest = self.analysis.option(self.best).replies[:1]
        ensuing = (move for reply in likeliest for move in (reply.move, reply.answer))
        return (self.best, *filter(None, ensuing))
