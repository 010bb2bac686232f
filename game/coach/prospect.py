"""A move's aftermath, with what the search expects the next player to do."""

from collections.abc import Iterable
from functools import cached_property, reduce

from game.bots.analysis import Analysis
from game.coach.aftermath import Aftermath
from game.rules.board import Board
from game.rules.cards import Card
from game.rules.moves import Move
from game.rules.view import View

# The search stops with the deal. A player who is then dealt a card that gains, plays it so often.
EAGERNESS = 0.7


class Prospect(Aftermath):
    def __init__(self, view: View, analysis: Analysis, move: Move) -> None:
        super().__init__(view, move)
        self.option, self.is_solved = analysis.option(move), analysis.is_exact
        self.line = self.option.line

    @cached_property
    def ending(self) -> Board:
        """After the best play of both; only in a solved last deal."""
        return reduce(Board.play, self.line, self.board)

    def chance_of(self, cards: Iterable[Card]) -> float:
        """The chance that the next player plays one of these unseen cards."""
        return min(1.0, sum(self._chances.get(card, 0.0) for card in cards))

    @cached_property
    def _chances(self) -> dict[Card, float]:
        if replies := self.option.replies:
            return {card: each.chance / len(each.cards) for each in replies for card in each.cards}
        held = self.board.hand_size(self.board.mover)
        return {card: EAGERNESS * held / len(self.unseen) for card in self.unseen}

    @property
    def moves_after_the_reply(self) -> bool:
        """Whether the reply is all that comes before the mover's next card of this hand."""
        return self.board.rules.players == 2 and bool(self.hand)
