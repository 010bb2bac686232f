"""A finished round, gone through from one seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.review.results import RoundResults, states_of
from game.review.summary import RoundSummary
from game.rules.cards import Card, Cards
from game.rules.match import first_past
from game.rules.moves import Move
from game.rules.round import Round
from game.table.ending import RoundEnding
from game.table.scene import Scene
from game.table.sitters import Sitter


class DealtHand(NamedTuple):
    name: str
    cards: Cards


@dataclass(frozen=True)
class Review:
    finished: Round
    seat: int
    sitters: Mapping[int, Sitter] = field(default_factory=dict)
    #: Those of any seat.
    stand_in_turns: frozenset[int] = frozenset()

    @cached_property
    def states(self) -> list[Round]:
        return states_of(self.finished)

    @property
    def own_turns(self) -> range:
        board = self.finished.board
        return range(self.seat, board.turn, board.rules.players)

    def scene(self, number: int) -> Scene:
        """The table before the seat's move of this number, counting from 1."""
        return self._scene_at(self.own_turns[number - 1])

    def replies_before(self, number: int) -> list[str]:
        """What the others played since the seat's previous move."""
        return self.scene(number).latest[1 - self.finished.board.rules.players :]

    def played(self, number: int) -> Move:
        return self.finished.board.history[self.own_turns[number - 1]].move

    def summary(self, results: RoundResults) -> RoundSummary:
        board, totals = self.finished.board, self.ending.result.totals
        side, target = self.ending.own_side, board.rules.target
        scores = [sum(pair) for pair in zip(board.scores_before, totals, strict=True)]
        winner = first_past(scores, target) if target else None
        return RoundSummary(
            results,
            lead=totals[side] - max(totals[:side] + totals[side + 1 :]),
            has_won=self.ending.own_place == 0,
            is_match=bool(target),
            has_won_the_match=None if winner is None else winner == side,
        )

    @property
    def ending(self) -> RoundEnding:
        return self._last_scene.ending

    @property
    def opening(self) -> tuple[Card, ...]:
        return self.finished.board.opening

    @property
    def deals(self) -> list[list[DealtHand]]:
        name = self._last_scene.name
        firsts = self.states[: -1 : self.finished.board.rules.moves_in_a_deal]
        return [[DealtHand(name(seat), hand) for seat, hand in enumerate(s.hands)] for s in firsts]

    @cached_property
    def _last_scene(self) -> Scene:
        return self._scene_at(self.finished.board.turn)

    def _scene_at(self, turn: int) -> Scene:
        stood_in = frozenset(each for each in self.stand_in_turns if each < turn)
        return Scene(self.states[turn].view(self.seat), self.sitters, stand_in_turns=stood_in)
