"""A round's story from its figures: was it the player or the cards, and where did it turn?"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.bots.analysis import Label
from game.coach import Theme
from game.coach.assessing import MoveResult
from game.review.results import RoundResults
from game.rules.ruleset import HAND_SIZE
from game.table.advice import COSTLY

#: In points a round. Less luck is an ordinary deal, and a smaller loss is good play.
NOTICEABLE_LUCK, NOTICEABLE_LOSS = 3, 2.5
MOST_MISTAKES, MOST_SWINGS = 3, 2
#: A change in the chance of winning that is pointed out although no own move made it.
SWING = 0.2


class TurningPoint(NamedTuple):
    #: Of the seat's move that it is, or that it came before, from 1.
    number: int
    before: float
    after: float
    #: None where the cards or the other players turned the round.
    mistake: MoveResult | None = None

    @property
    def is_new_deal(self) -> bool:
        return (self.number - 1) % HAND_SIZE == 0

    @property
    def is_a_relief(self) -> bool:
        """The others' moves raised the chance, which looks odd beside a capture of theirs."""
        return not (self.mistake or self.is_new_deal) and self.after > self.before


@dataclass(frozen=True)
class RoundSummary:
    results: RoundResults
    has_won: bool

    @property
    def answer(self) -> str:
        lost, luck = self.results.points_lost, self.results.total_luck
        played_well = lost < NOTICEABLE_LOSS
        if self.has_won and luck >= NOTICEABLE_LUCK:
            return (
                _("Both: good cards, well played.") if played_well else _("The cards helped you.")
            )
        if self.has_won and played_well:
            return _("It was you: well played!")
        if self.has_won:
            return _("You won without luck, and could have won by more.")
        if -luck >= max(NOTICEABLE_LUCK, lost):
            return _("It was mostly the cards.")
        if played_well:
            return _("Neither: you played well, and that is not always enough.")
        if -luck >= max(NOTICEABLE_LUCK, lost / 2):
            return _("Some of each: poor cards, and moves that could be better.")
        return _("It was mostly your moves. You can win those points back.")

    @property
    def luck_in_words(self) -> str:
        if abs(luck := self.results.total_luck) < NOTICEABLE_LUCK:
            return _("Ordinary cards")
        return _("Better cards than usual") if luck > 0 else _("Worse cards than usual")

    @property
    def mistakes(self) -> int:
        return sum(move.label is Label.MISTAKE for move in self.results.moves)

    @property
    def inaccuracies(self) -> int:
        return sum(move.label is Label.INACCURACY for move in self.results.moves)

    @cached_property
    def costliest(self) -> list[TurningPoint]:
        numbered = sorted(enumerate(self.results.moves, 1), key=lambda each: -each[1].points_lost)
        return [
            TurningPoint(number, move.win, move.win_after, move)
            for number, move in numbered
            if move.label in COSTLY
        ][:MOST_MISTAKES]

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        """The costliest moves, and then the largest swings between moves."""
        between = [
            TurningPoint(number, earlier.win_after, later.win)
            for number, (earlier, later) in enumerate(pairwise(self.results.moves), 2)
            if abs(later.win - earlier.win_after) >= SWING
        ]
        between.sort(key=lambda point: -abs(point.after - point.before))
        return [*self.costliest, *between[:MOST_SWINGS]]

    @property
    def in_order(self) -> list[TurningPoint]:
        return sorted(self.turning_points, key=lambda point: (point.number, bool(point.mistake)))

    @property
    def themes(self) -> list[Theme]:
        return [
            each.mistake.theme for each in self.costliest if each.mistake and each.mistake.theme
        ]
