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
from game.bots.forecast import Forecast, Reply, in_percent
from game.bots.parts import Parts
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.ruleset import RulesError
from game.rules.view import View

# Raised whenever new weights or a change to the search alter the figures or the labels.
VERSION = 4
WIDTH = 2500
# The standard error of a searched value beside those of the other moves; see docs/bots.md.
NOISE = 0.2
# The same in a last deal that is too large to solve, since the networks never met such tables.
CROWDED_NOISE = 2.5

# In points lost.
AS_GOOD_AS_BEST = 0.1
FINE_UP_TO = 0.5
MISTAKE_FROM = 1.5
# In percentage points of the chance of winning.
INACCURATE_DROP = 8
MISTAKEN_DROP = 15

NO_PARTS = Parts(0, 0, 0, 0)


class Label(StrEnum):
    BEST = "best"
    FINE = "fine"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"


#: A label's place, from the mildest.
gravity = list(Label).index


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

    @property
    def chance(self) -> float:
        """Of winning what is played for: the match if there is one, or else the round."""
        return self.win if self.match_win is None else self.match_win

    @property
    def percent(self) -> int:
        """Moves are compared by the figure that a reader is shown, so no verdict belies it."""
        return in_percent(self.chance)


@dataclass(frozen=True, slots=True)
class Judgement:
    move: Move
    label: Label
    points_lost: float  # 0 for a move that earns more than the best, and wins less often.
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
        """The likeliest to win come first. Among those as likely, points decide."""
        options = [Option(move, each.value, noise, *each) for move, each in forecasts.items()]
        options.sort(key=lambda each: (-each.percent, -each.value, -each.win))
        return Analysis(tuple(options))

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def accepted(self) -> set[Move]:
        """The moves that are within the noise of the best."""
        moves = (option.move for option in self.options)
        return {move for move in moves if self.judge(move).label in (Label.BEST, Label.FINE)}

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
        """No move gets a graver label than one that wins less often."""
        played = self.option(move)
        percent = played.percent
        rarer = (option for option in self.options if option.percent < percent)
        label = min(map(self._label, [played, *rarer]), key=gravity)
        better = None if label is Label.BEST else self.best.move
        return Judgement(move, label, max(self.best.value - played.value, 0), better)

    def _label(self, option: Option) -> Label:
        """By the points lost or by the fall in the chance of winning, whichever is graver."""
        lost, noise = self.best.value - option.value, hypot(self.best.noise, option.noise)
        by_chance = _label_for_a_drop(self.best.percent - option.percent)
        if self.is_cut_short:
            by_chance = min(by_chance, Label.FINE, key=gravity)
        return max(_label_for_points(lost, noise), by_chance, key=gravity)


def _label_for_points(lost: float, noise: float) -> Label:
    if lost <= AS_GOOD_AS_BEST:
        return Label.BEST
    if lost <= max(FINE_UP_TO, 2 * noise):
        return Label.FINE
    return Label.INACCURACY if lost < MISTAKE_FROM else Label.MISTAKE


def _label_for_a_drop(drop: int) -> Label:
    if not drop:
        return Label.BEST
    if drop < INACCURATE_DROP:
        return Label.FINE
    return Label.INACCURACY if drop < MISTAKEN_DROP else Label.MISTAKE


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
