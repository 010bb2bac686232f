"""Measure how firm the coach's labels are: `python -m game.arena.labels --help`."""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean

from game.arena.options import positive
from game.arena.summary import timing
from game.bots import LEVELS, analysis
from game.bots.analysis import Analysis, Label, analyse
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.rules.view import View

LEARNERS = ("beginner", "casual", "strong")
WIDER = 4


def learners_moves(rules: Rules, rounds: int) -> Iterator[tuple[View, Move]]:
    """One seat's moves in each round, played by a lower level against strong players."""
    for number in range(rounds):
        rng = Random(f"labels {number}")
        state, learner = Round.shuffled(rng, rules), LEVELS[rng.choice(LEARNERS)]
        while not state.is_over:
            view = state.view(state.board.mover)
            is_learner = view.seat == number % rules.players
            move = (learner if is_learner else LEVELS["strong"])(view, rng)
            if is_learner:
                yield view, move
            state = state.play(move)


def comparison(moves: list[Move], firsts: list[Analysis], seconds: list[Analysis]) -> str:
    differ, reversals, squares = [], [], []
    for move, first, second in zip(moves, firsts, seconds, strict=True):
        labels = {first.judge(move).label, second.judge(move).label}
        differ.append(len(labels) > 1)
        reversals.append(Label.MISTAKE in labels and bool(labels & {Label.BEST, Label.FINE}))
        if not first.is_exact:
            values = {option.move: option.value for option in second.options}
            shifts = [option.value - values[option.move] for option in first.options]
            squares += [(shift - shifts[0]) ** 2 for shift in shifts[1:]]
    return (
        f"another label for {fmean(differ):.2%}, a mistake against best or fine for "
        f"{fmean(reversals):.2%}; gaps to the best move differ by {sqrt(fmean(squares)):.2f} (RMS)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how firm the coach's labels are.")
    parser.add_argument("--rounds", type=positive, default=100)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--weights", type=Path, help="a second fit to compare with")
    arguments = parser.parse_args()
    if arguments.weights and not arguments.weights.is_file():
        parser.error(f"{arguments.weights} is not a file")
    rules = Rules(players=arguments.players)
    opinions: dict[str, Callable[[View], Analysis]] = {
        f"{WIDER} times the work": partial(analyse, width=WIDER * analysis.WIDTH),
    }
    if arguments.weights:
        opinions["the second fit"] = partial(analyse, weights=arguments.weights)
    views, moves, firsts, times = [], [], [], []
    for view, move in learners_moves(rules, arguments.rounds):
        began = time.process_time()
        firsts.append(analyse(view))
        times.append((time.process_time() - began) * 1000)
        views.append(view)
        moves.append(move)
    print(f"{len(moves)} moves: {timing(times)}")
    for name, opinion in opinions.items():
        print(f"{name}: {comparison(moves, firsts, [opinion(view) for view in views])}")


if __name__ == "__main__":
    main()
