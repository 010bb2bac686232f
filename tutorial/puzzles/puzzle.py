"""A puzzle, and how far a line of moves has taken it."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, reduce
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from game.bots import solver
from game.coach.bank_file import MinedPuzzle
from game.rules.board import Board
from game.rules.cards import Cards, spell
from game.rules.moves import Move
from game.rules.puzzle_codes import read_puzzle
from game.rules.view import View
from game.serving.searching import analysis_of
from tutorial.puzzles import bank

#: Both sides' moves from the puzzle's position on.
Continuation = tuple[Move, ...]


class Advance(NamedTuple):
    line: Continuation
    #: None while there is more to play.
    is_right: bool | None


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

    def view_after(self, line: Continuation) -> View:
        start = self.start
        hand = start.hand - Cards.of(move.card for move in line)
        return View(reduce(Board.play, line, start.board), start.seat, hand)

    def advance(self, line: Continuation, move: Move) -> Advance:
        """In a last deal, a right move is met by the best defence, as long as that is known."""
        analysis = analysis_of(self.view_after(line))
        is_right = move in analysis.accepted
        if not (is_right and analysis.is_exact):
            return Advance((*line, move), is_right)
        line = (*line, move, *(reply.move for reply in analysis.option(move).replies[:1]))
        return Advance(line, True if self.view_after(line).board.is_over else None)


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
