"""The same cards, played once with side A in each place, so that their luck cancels."""

from itertools import count
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.arena.errors import ArenaError
from game.arena.sides import Contestant
from game.bots.sight import final_margin
from game.rules.match import Match, seat_after
from game.rules.refusals import IllegalMove
from game.rules.round import Round
from game.rules.ruleset import Rules


class DeckResult(NamedTuple):
    """Of one deck, or of the series of decks that a match is played with."""

    deck: int
    margin: float  # A's points a round, less the other sides' average.
    wins: float  # The share of the rounds, or of the matches, that A won.
    milliseconds: tuple[list[float], list[float]]  # Each of A's moves, and each of B's.


class Duplicate:
    def __init__(self, a: Contestant, b: Contestant, rules: Rules, seed: int, deck: int) -> None:
        self._a, self._b, self._rules, self._seed, self._deck = a, b, rules, seed, deck
        self._margins: list[float] = []
        self._times: tuple[list[float], list[float]] = [], []

    def play(self, *, matches: bool) -> DeckResult:
        wins = self._wins_match if matches else self._wins_round
        share = fmean([wins(place) for place in range(self._rules.sides)])
        return DeckResult(self._deck, fmean(self._margins), share, self._times)

    def _wins_round(self, place: int) -> bool:
        return self._play_round(f"{self._seed} {self._deck}", place).result().ranking[0] == place

    def _wins_match(self, place: int) -> bool:
        match, numbers = Match(self._rules), count()
        while match.winner is None:
            number = next(numbers)
            side = self._rules.side_of(seat_after(place, self._rules.players, number))
            name = f"{self._seed} {self._deck} round {number}"
            match = match.after(self._play_round(name, side, match.scores_before).result())
        return match.winner == place

    def _play_round(self, name: str, place: int, scores_before: list[int] | None = None) -> Round:
        rules = self._rules
        state = Round.shuffled(Random(f"deck {name}"), rules, scores_before)
        rngs = [Random(f"seat {name} {seat}") for seat in range(rules.players)]
        while not state.is_over:
            seat = state.board.mover
            is_a = rules.side_of(seat) == place
            side = self._a if is_a else self._b
            began = side.clock()
            move = side.choose(state.view(seat), rngs[seat])
            self._times[not is_a].append(round((side.clock() - began) * 1000, 2))
            try:
                state = state.play(move)
            except IllegalMove as error:
                complaint = f"{side.name!r} played {move} on deck {self._deck}: {error}"
                raise ArenaError(complaint) from error
        self._margins.append(final_margin(state.board, place))
        return state
