"""Measure the points that each level loses in a two-player round, overall and by theme."""

import argparse
import json
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import Any, NamedTuple

from game.arena.options import positive
from game.bots import LEVELS, analysis
from game.coach import Theme
from game.coach.assessing import assess_move, is_forced
from game.coach.cost import round_cost
from game.rules.round import Round

#: Every level meets every other. The two that are hardest to tell apart also meet themselves.
PAIRINGS = [*combinations(LEVELS, 2), ("casual", "casual"), ("strong", "strong")]


class SeatLosses(NamedTuple):
    """One seat's round."""

    level: str
    #: The theme and the points of each move that lost any. One as good as the best has no theme.
    moves: list[tuple[str | None, float]]

    @property
    def total(self) -> float:
        return sum(lost for _theme, lost in self.moves)

    @property
    def cost(self) -> float:
        return round_cost(lost for _theme, lost in self.moves)

    def on(self, theme: Theme) -> float:
        return sum(lost for each, lost in self.moves if each == theme)


def play_pass(seed: int, number: int) -> Iterator[SeatLosses]:
    """A round for each pairing. The lead changes from pass to pass."""
    for pairing in PAIRINGS:
        rng = Random(f"landmarks {seed} {number} {pairing}")
        yield from _play_round(pairing[::-1] if number % 2 else pairing, rng)


def _play_round(levels: tuple[str, ...], rng: Random) -> list[SeatLosses]:
    state, seats = Round.shuffled(rng), [SeatLosses(level, []) for level in levels]
    while not state.is_over:
        view, seat = state.view(state.board.mover), seats[state.board.mover]
        move = LEVELS[seat.level](view, rng)
        if not is_forced(view):
            result = assess_move(view, analysis.analyse(view), move)
            if result.points_lost:
                seat.moves.append((result.theme, result.points_lost))
        state = state.play(move)
    return seats


def _saved_or_played(folder: Path | None, seed: int, number: int) -> list[SeatLosses]:
    if folder is None:
        return list(play_pass(seed, number))
    file = folder / f"analysis-{analysis.VERSION}-seed-{seed}-pass-{number}.json"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(list(play_pass(seed, number))), "utf-8")
    return [SeatLosses(*each) for each in json.loads(file.read_text("utf-8"))]


def _landmark(rounds: list[SeatLosses]) -> dict[str, Any]:
    costs = [each.cost for each in rounds]
    return {
        "cost": round(fmean(costs), 2),
        "dispersion": round(variance(costs) / fmean(costs), 2),
        "lost": round(fmean(each.total for each in rounds), 2),
        "by_theme": {theme: round(fmean(each.on(theme) for each in rounds), 2) for theme in Theme},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m game.arena.landmarks", description=__doc__)
    parser.add_argument("landmarks", type=Path, help="the file for the levels' figures")
    parser.add_argument("rounds", type=Path, help="the file for each round's cost")
    parser.add_argument("--passes", type=positive, default=12, help="of a round for each pairing")
    parser.add_argument("--seed", type=positive, default=2026)
    parser.add_argument("--save", type=Path, help="a folder, from which a stopped run goes on")
    arguments = parser.parse_args()
    measured: dict[str, list[SeatLosses]] = {level: [] for level in LEVELS}
    for number in range(1, arguments.passes + 1):
        for seat in _saved_or_played(arguments.save, arguments.seed, number):
            measured[seat.level].append(seat)
    levels = {level: _landmark(rounds) for level, rounds in measured.items()}
    figures = {"analysis": analysis.VERSION, "levels": levels}
    arguments.landmarks.write_text(json.dumps(figures, indent=2) + "\n", "utf-8")
    costs = {level: [round(each.cost, 2) for each in seats] for level, seats in measured.items()}
    arguments.rounds.write_text(json.dumps(costs) + "\n", "utf-8")


if __name__ == "__main__":
    main()
