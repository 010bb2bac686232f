"""What each move is worth and how a played move compares, judged by what the seat could see."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from math import hypot
from pathlib import Path
from random import Random

from game.bots import endings, solver
from game.bots.forecast import Forecast, Reply
from game.bots.parts import Parts
from game.rules.board import Board, View
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.ruleset import RulesError

# Raised whenever new weights or a change to the search alter the figures.
VERSION = 3
WIDTH = 2500
# The standard error of a searched value beside those of the other moves; see docs/bots.md.
NOISE = 0.2
# The same in a last deal that is too large to solve, since the networks never met such tables.
CROWDED_NOISE = 2.5

# In points lost.
AS_GOOD_AS_BEST = 0.1
FINE_UP_TO = 0.5
MISTAKE_FROM = 1.5

NO_PARTS = Parts(0, 0, 0, 0)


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
    # As in `Forecast`.
    parts: Parts = NO_PARTS
    win: float = 0.5
    match_win: float | None = None
    replies: tuple[Reply, ...] = ()
    line: tuple[Move, ...] = ()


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
        """From values alone, which say nothing of parts or chances."""
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return Analysis(tuple(Option(move, values[move], noise) for move in ranked))

    @staticmethod
    def of_forecasts(forecasts: Mapping[Move, Forecast], noise: float) -> Analysis:
        options = [Option(move, each.value, noise, *each) for move, each in forecasts.items()]
        return Analysis(tuple(sorted(options, key=lambda each: (-each.value, -each.win))))

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def is_exact(self) -> bool:
        return self.best.noise == 0

    @property
    def is_cut_short(self) -> bool:
        """Whether it is of a last deal that was too large to solve, and so is only an estimate."""
        return self.best.noise == CROWDED_NOISE

    def option(self, move: Move) -> Option:
        for option in self.options:
            if option.move == move:
                return option
        raise RulesError(f"{move} is not a legal move here")

    def judge(self, move: Move) -> Judgement:
        played = self.option(move)
        lost = self.best.value - played.value
        if lost <= AS_GOOD_AS_BEST:
            return Judgement(move, Label.BEST, lost, None)
        if lost <= max(FINE_UP_TO, 2 * hypot(self.best.noise, played.noise)):
            return Judgement(move, Label.FINE, lost, self.best.move)
        label = Label.INACCURACY if lost < MISTAKE_FROM else Label.MISTAKE
        return Judgement(move, label, lost, self.best.move)


def analyse(
    view: View, seed: int = 0, *, width: int = WIDTH, weights: Path | None = None
) -> Analysis:
    """The search draws no samples, so the seed only orders moves of equal value."""
    moves = view.legal_moves()
    if not moves:
        raise RulesError("only the seat to move has moves to analyse")
    Random(seed).shuffle(moves)
    noise = NOISE
    if solver.sees_every_card(view):
        with suppress(solver.OverBudget):
            solved = endings.forecasts(view, solver.LastDeal(view))
            return Analysis.of_forecasts({move: solved[move] for move in moves}, 0.0)
        noise = CROWDED_NOISE
    # Imported here and below so that NumPy loads only in a process that searches.
    from game.bots.search import lines, network, tree

    model = network.model_for(view.board.rules, weights)
    forecasts = lines.forecasts(model, view, tree.Effort(width, is_playing=False))
    return Analysis.of_forecasts({move: forecasts[move] for move in moves}, noise)


def hand_values(board: Board, seat: int, hands: Sequence[Cards]) -> list[float]:
    """As a deal begins, the seat's expected final margin with each of these hands, unsearched."""
    from game.bots.search import network, valuing

    return valuing.hand_values(network.model_for(board.rules), board, seat, hands)
