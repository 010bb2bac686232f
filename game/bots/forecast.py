"""What a seat can expect after one of its moves."""

from typing import NamedTuple

from game.bots.parts import Parts
from game.rules.cards import Cards
from game.rules.moves import Move

# The points of margin that the expert would give for a whole win. Points still count for
# something, so that it plays sensibly when the result is as good as settled.
POINTS_FOR_A_ROUND = 25
POINTS_FOR_A_MATCH = 150
# Beyond these a chance holds only the error of its sums.
CHANCE_DIGITS = 6


def in_percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    whole = round(100 * chance)
    return whole if round(chance, CHANCE_DIGITS) in (0, 1) else min(max(whole, 1), 99)


class Reply(NamedTuple):
    """What the next player, always an opponent, may do."""

    move: Move
    cards: Cards  # Every unseen card that would play as the move's card does.
    chance: float
    parts: Parts  # For the seat that is replied to, as is the answer.
    answer: Move | None  # Its best next move, if it moves next and the search went that far.


class Forecast(NamedTuple):
    parts: Parts
    win: float  # The chance of ranking first in the round.
    match_win: float | None  # None under rules without a target.
    replies: tuple[Reply, ...] = ()  # The likeliest first.
    line: tuple[Move, ...] = ()  # In a solved last deal, both players' best moves to the end.

    @property
    def value(self) -> float:
        return self.parts.total

    @property
    def aim(self) -> float:
        """What the expert plays for."""
        if self.match_win is None:
            return self.value + POINTS_FOR_A_ROUND * self.win
        return self.value + POINTS_FOR_A_MATCH * self.match_win
