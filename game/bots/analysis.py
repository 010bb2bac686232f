"""What each move is worth and how a played move compares, judged by what the seat could see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from math import hypot
from random import Random

from game.bots import expert, solver
from game.rules.board import View
from game.rules.moves import Move
from game.rules.ruleset import RulesError

WIDTH = 2500
# The standard error of a searched value beside those of the other moves; see docs/bots.md.
NOISE = 0.2

# In points lost.
AS_GOOD_AS_BEST = 0.1
FINE_UP_TO = 0.5
MISTAKE_FROM = 1.5


class Label(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    value: float  # The expected final total of the seat's side, less the other sides' average.
    noise: float


@dataclass(frozen=True, slots=True)
class Judgement:
    move: Move
    label: Label
    points_lost: float
    better: Move | None  # None when the label is BEST.


@dataclass(frozen=True, slots=True)
class Analysis:
    options: tuple[Option, ...]  # Every legal move, best first.

    @staticmethod
    def of(values: Mapping[Move, float], noise: float) -> Analysis:
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return Analysis(tuple(Option(move, values[move], noise) for move in ranked))

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def is_exact(self) -> bool:
        return self.best.noise == 0

    def judge(self, move: Move) -> Judgement:
        played = next((option for option in self.options if option.move == move), None)
        if played is None:
            raise RulesError(f"{move} is not a legal move here")
        lost = self.best.value - played.value
        if lost <= AS_GOOD_AS_BEST:
            return Judgement(move, Label.BEST, lost, None)
        if lost <= max(FINE_UP_TO, 2 * hypot(self.best.noise, played.noise)):
            return Judgement(move, Label.FINE, lost, self.best.move)
        label = Label.INACCURACY if lost < MISTAKE_FROM else Label.MISTAKE
        return Judgement(move, label, lost, self.best.move)


def analyse(view: View, seed: int = 0) -> Analysis:
    """The search draws no samples, so the seed only orders moves of equal value."""
    moves = view.legal_moves()
    if not moves:
        raise RulesError("only the seat to move has moves to analyse")
    Random(seed).shuffle(moves)
    values = expert.move_values(view, WIDTH, even_handed=True)
    noise = 0 if solver.is_solvable(view) else NOISE
    return Analysis.of({move: values[move] for move in moves}, noise)
