"""Rounds played one after another, with the deal passing on.

Seats belong to a round, and seat 0 always leads. A match therefore numbers its players and
sides by where they sat in its first round.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.rules.ruleset import Rules, RulesError
from game.rules.scoring import Result


def seat_after(seat: int, players: int, rounds: int = 1) -> int:
    """Where a player sits once the deal has passed on: the leader becomes the dealer."""
    return (seat - rounds) % players


def first_past(scores: Sequence[int], target: int) -> int | None:
    """The side that has won a match to `target`; a shared lead plays another round."""
    best = max(scores)
    return scores.index(best) if best >= target and scores.count(best) == 1 else None


@dataclass(frozen=True, slots=True)
class Match:
    rules: Rules
    results: tuple[Result, ...] = ()

    @property
    def scores(self) -> list[int]:
        return [
            sum(
                result.totals[self._side_in_round(side, number)]
                for number, result in enumerate(self.results)
            )
            for side in range(self.rules.sides)
        ]

    @property
    def dealer(self) -> int:
        """The player who deals the next round."""
        return (len(self.results) - 1) % self.rules.players

    @property
    def scores_before(self) -> list[int]:
        """The scores in the order of the next round's seats."""
        by_seat = {
            self._side_in_round(side, len(self.results)): score
            for side, score in enumerate(self.scores)
        }
        return [by_seat[side] for side in range(self.rules.sides)]

    @property
    def winner(self) -> int | None:
        if self.rules.target is None:
            return self.results[0].ranking[0] if self.results else None
        return first_past(self.scores, self.rules.target)

    def after(self, result: Result) -> Match:
        if self.winner is not None:
            raise RulesError("the match is over")
        return replace(self, results=(*self.results, result))

    def _side_in_round(self, side: int, number: int) -> int:
        return self.rules.side_of(seat_after(side, self.rules.players, number))
