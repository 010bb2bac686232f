"""A finished round, gone through from one seat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from game.language.coaching import lesson_for
from game.rules.cards import Card, Cards
from game.rules.round import Round
from game.table.coach import Verdict
from game.table.scene import Scene

KEY_MOVES = 3
#: The chart is at least this many points tall, so that a clean game does not look dramatic.
LEAST_SCALE = 4


@dataclass(frozen=True)
class Bar:
    number: int
    verdict: Verdict
    #: Out of 100.
    height: int


@dataclass(frozen=True)
class Review:
    finished: Round
    seat: int
    before_analysis: Callable[[], None] = lambda: None

    @cached_property
    def states(self) -> list[Round]:
        board = self.finished.board
        start = Round.deal(self.finished.deck, board.rules, board.scores_before)
        return list(accumulate((turn.move for turn in board.history), Round.play, initial=start))

    @property
    def own_turns(self) -> range:
        board = self.finished.board
        return range(self.seat, board.turn, board.rules.players)

    def scene(self, number: int) -> Scene:
        """The table before the seat's move of this number, counting from 1."""
        return Scene(self.states[self.own_turns[number - 1]].view(self.seat))

    def verdict(self, number: int) -> Verdict:
        self.before_analysis()
        played = self.finished.board.history[self.own_turns[number - 1]].move
        return Verdict.on(self.scene(number).view, played)

    @cached_property
    def bars(self) -> list[Bar]:
        verdicts = [self.verdict(number + 1) for number in range(len(self.own_turns))]
        scale = max(LEAST_SCALE, *(each.judgement.points_lost for each in verdicts))
        return [
            Bar(number, each, round(100 * each.judgement.points_lost / scale))
            for number, each in enumerate(verdicts, 1)
        ]

    @property
    def key_moves(self) -> list[Bar]:
        costly = [bar for bar in self.bars if bar.verdict.is_costly]
        return sorted(costly, key=lambda bar: -bar.verdict.judgement.points_lost)[:KEY_MOVES]

    @property
    def lessons(self) -> list[str]:
        """The lessons that the costliest moves point to."""
        slugs = (lesson_for(bar.verdict.reasons[0]) for bar in self.key_moves)
        return [slug for slug in dict.fromkeys(slugs) if slug]

    @property
    def opening(self) -> tuple[Card, ...]:
        return self.finished.board.opening

    @property
    def deals(self) -> list[list[tuple[str, Cards]]]:
        """Every hand of every deal, with its player's name."""
        name = Scene(self.finished.view(self.seat)).name
        firsts = self.states[: -1 : self.finished.board.rules.moves_in_a_deal]
        return [[(name(seat), hand) for seat, hand in enumerate(s.hands)] for s in firsts]
