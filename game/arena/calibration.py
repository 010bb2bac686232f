"""Hold forecasts against how rounds end: `python -m game.arena.calibration --help`."""

import argparse
from collections.abc import Iterator, Sequence
from statistics import fmean, linear_regression
from typing import NamedTuple

import numpy as np

from game.arena.options import positive
from game.arena.selfplay import PlayedTurn
from game.arena.summary import Mean
from game.arena.tactics.trials import rounds, skilled
from game.bots import solver
from game.bots.analysis import Option, analyse
from game.bots.parts import Part, Parts, final_parts
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.ruleset import HOME, MOVES_IN_A_ROUND, Rules
from game.rules.view import View

TENTHS = 10


class Sighting(NamedTuple):
    forecast: Option
    parts: Parts
    has_won: bool


def sightings(rules: Rules, count: int, seed: int) -> Iterator[Sighting]:
    """One searched position from each round of the networks' self-play, so all are independent."""
    rng = np.random.default_rng(seed)
    for turns in rounds(skilled, rules, count, seed):
        for column in range(turns[0].before.size):
            *views, end = _replayed(rules, turns, column)
            searched = [view for view in views if not solver.sees_every_card(view)]
            view = searched[rng.integers(len(searched))]
            forecast = analyse(view).option(end.board.history[view.board.turn].move)
            has_won = end.board.result().ranking[0] == rules.side_of(view.seat)
            yield Sighting(forecast, final_parts(end.board, view.seat), has_won)


def _replayed(rules: Rules, turns: list[PlayedTurn], column: int) -> Iterator[View]:
    """The mover's view at each turn, and one of the finished round."""
    board = Board.start(list(Cards(int(turns[0].before.table[column]))), rules)
    for before, cards, after, *_ in turns:
        view = View(board, board.mover, Cards(int(before.hands[board.mover, column])))
        yield view
        [card] = Cards(int(cards[column]))
        if board.turn + 1 < MOVES_IN_A_ROUND:
            board = board.play(Move(card, board.table - Cards(int(after.table[column]))))
        else:
            board = board.play(analyse(view).best.move)
    yield View(board, 0, Cards())


def report(seen: Sequence[Sighting]) -> Iterator[str]:
    for part in Part:
        forecasts = [each.forecast.parts.of(part) for each in seen]
        outcomes = [each.parts.of(part) for each in seen]
        slope, bias = (
            linear_regression(forecasts, outcomes).slope,
            fmean(outcomes) - fmean(forecasts),
        )
        yield f"{part:12} slope {slope:.2f}, outcome less forecast {bias:+.2f}"
    for tenth in range(TENTHS):
        if alike := [s for s in seen if min(int(s.forecast.win * TENTHS), TENTHS - 1) == tenth]:
            expected = fmean(each.forecast.win for each in alike)
            won = Mean.of([each.has_won for each in alike])
            yield f"forecast {expected:5.1%}, won {won.as_share()} of {len(alike)}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold forecasts against how rounds end.")
    parser.add_argument("--rounds", type=positive, default=10_000)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--partners", action="store_true", help="four players in two sides")
    parser.add_argument("--home", action="store_true", help="the home rules")
    parser.add_argument("--seed", type=positive, default=2026)
    arguments = parser.parse_args()
    players = 4 if arguments.partners else arguments.players
    switches = HOME.switches() if arguments.home else {}
    rules = Rules.from_switches(switches | {"players": players, "partners": arguments.partners})
    print(*report(list(sightings(rules, arguments.rounds, arguments.seed))), sep="\n")


if __name__ == "__main__":
    main()
