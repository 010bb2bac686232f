"""One deck, played once with side A in each place, so that the luck of the cards cancels."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from game.arena.errors import ArenaError
from game.arena.sides import Side
from game.bots.sight import final_margin
from game.rules.refusals import IllegalMove
from game.rules.round import Round
from game.rules.ruleset import Rules


class DeckResult(NamedTuple):
    deck: int
    margin: float  # A's points a round, less the other sides' average.
    wins: float  # The share of the rounds that A won.
    milliseconds: tuple[list[float], list[float]]  # Each of A's moves, and each of B's.


def play_deck(a: Side, b: Side, rules: Rules, seed: int, deck: int) -> DeckResult:
    start = Round.shuffled(Random(f"deck {seed} {deck}"), rules)
    margins, wins = [], []
    times: tuple[list[float], list[float]] = [], []
    for place in range(rules.sides):
        rngs = [Random(f"seat {seed} {deck} {seat}") for seat in range(rules.players)]
        state = start
        while not state.is_over:
            seat = state.board.mover
            side, spent = (a, times[0]) if rules.side_of(seat) == place else (b, times[1])
            began = side.clock()
            move = side.choose(state.view(seat), rngs[seat])
            spent.append(round((side.clock() - began) * 1000, 2))
            try:
                state = state.play(move)
            except IllegalMove as error:
                raise ArenaError(f"{side.name!r} played {move} on deck {deck}: {error}") from error
        margins.append(final_margin(state.board, place))
        wins.append(state.result().ranking[0] == place)
    return DeckResult(deck, fmean(margins), fmean(wins), times)
