"""A puzzle, and how far a line of moves has taken it."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils import timezone

from game.bots import solver
from game.coach.bank_file import MinedPuzzle
from game.rules.cards import spell
from game.rules.moves import Move
from game.rules.puzzle_codes import read_puzzle
from game.rules.view import View
from game.serving.searching import analysis_of
from tutorial.puzzles import bank
from tutorial.puzzles.models import PuzzleAttempt
from tutorial.questions.playing_out import Line, view_after


@dataclass(frozen=True)
class Puzzle:
    code: str
    start: View
    #: 0 unless it is an own position coming back.
    sitting: int = 0

    @staticmethod
    def parse(code: str, sitting: int = 0) -> "Puzzle":
        return Puzzle(code, read_puzzle(code), sitting)

    def address(self, practised: str | None = None) -> str:
        query = {"sitting": self.sitting, "theme": practised}
        named = {name: value for name, value in query.items() if value}
        return reverse("puzzles:puzzle", args=[self.code], query=named)

    @property
    def banked(self) -> MinedPuzzle | None:
        return None if self.sitting else bank.by_code().get(self.code)

    @cached_property
    def day(self) -> date | None:
        """The day whose puzzle it is. Yesterday counts too, for one who answers after midnight."""
        days = (timezone.localdate() - timedelta(back) for back in (0, 1))
        return next((day for day in days if bank.daily(day) == self.banked), None)

    @property
    def is_todays(self) -> bool:
        return self.day == timezone.localdate()

    @property
    def is_played_out(self) -> bool:
        return solver.sees_every_card(self.start)

    def attempt_of(self, learner: int | None) -> PuzzleAttempt:
        """The stored one, or else a new one."""
        new = self.new_attempt(learner)
        return PuzzleAttempt.objects.at(learner, new.question_id).first() or new

    def new_attempt(self, learner: int | None) -> PuzzleAttempt:
        new = PuzzleAttempt.new(learner, self.code, self.sitting)
        if self.banked:
            new.kind, new.puzzle_rating = self.banked.theme, self.banked.rating
        return new

    def view_after(self, line: Line) -> View:
        return view_after(self.start, line)

    def accepted_after(self, line: Line) -> set[Move]:
        """One from the bank carries its first moves, so nothing is searched to mark it."""
        if self.banked and not line:
            return self.banked.accepted
        return analysis_of(self.view_after(line)).accepted


def analyse_request(view: View) -> dict[str, Any]:
    """The fields with which the engine analyses this position."""
    board = view.board
    return {
        "opening": spell(board.opening),
        "moves": [str(turn.move) for turn in board.history],
        "hand": str(view.hand),
        "rules": board.rules.switches(),
        "scores_before": board.scores_before,
    }
