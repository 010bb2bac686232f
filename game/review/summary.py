"""A round's story from its figures: was it the player or the cards, and where did it turn?"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.bots.analysis import Label, gravity
from game.coach import Theme
from game.coach.assessing import MoveResult
from game.review.results import RoundResults
from game.rules.ruleset import HAND_SIZE
from game.table.advice import COSTLY
from game.wording.sentences import say

#: In points a round. Less luck is an ordinary deal, and a smaller loss is good play.
NOTICEABLE_LUCK, NOTICEABLE_LOSS = 3, 2.5
MOST_MISTAKES, MOST_SWINGS = 3, 2
#: A change in the chance of winning that is pointed out although no own move made it.
SWING = 0.2
#: In percentage points. A move that lowers the chance by so much decided the result.
DECISIVE_DROP = 50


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
    #: The side's total less the best of the others'.
    lead: int
    has_won: bool
    is_match: bool = False
    #: None unless a match ended with this round.
    has_won_the_match: bool | None = None

    @property
    def answer(self) -> str:
        if self.stood_in:
            sentence = _("A bot played {count} of your {moves} moves in this round.")
            return say(sentence, count=self.stood_in, moves=len(self.results.moves))
        if self.has_won and self.has_won_the_match is False:
            return _("You won this round, but lost the match.")
        if self.has_won_the_match and not self.has_won:
            return _("You lost this round, but won the match.")
        return self._why_won() if self.has_won else self._why_lost()

    def _why_won(self) -> str:
        if self._luck >= NOTICEABLE_LUCK:
            if self._played_well:
                return _("Both: good cards, well played.")
            return _("The cards helped you.")
        if self._played_well:
            return _("It was you: well played!")
        if self._luck <= -NOTICEABLE_LUCK:
            return _("You won the round with poor cards, and some moves could have been better.")
        return _("You won the round with ordinary cards, and some moves could have been better.")

    def _why_lost(self) -> str:
        lost, bad_luck = self.results.points_lost, -self._luck
        if any(each.mistake and each.mistake.drop >= DECISIVE_DROP for each in self.costliest):
            return _("The win was within reach, and a move let it slip.")
        if bad_luck >= NOTICEABLE_LUCK and (self._played_well or bad_luck >= lost):
            return _("It was mostly the cards.")
        if self._played_well:
            return _("Neither: you played well, and that is not always enough.")
        if bad_luck >= max(NOTICEABLE_LUCK, lost / 2):
            return _("Some of each: poor cards, and moves that could be better.")
        if lost < -self.lead / 2:
            return _("Some moves could have been better, but most of the gap was not your doing.")
        return _("It was mostly your moves. You can win those points back.")

    @property
    def _luck(self) -> float:
        """As it is shown."""
        return round(self.results.total_luck, 1)

    @property
    def _played_well(self) -> bool:
        is_slight = self.results.points_lost < NOTICEABLE_LOSS and not self.mistakes
        return is_slight or not self.costliest

    @property
    def luck_in_words(self) -> str:
        if abs(self._luck) < NOTICEABLE_LUCK:
            return _("Ordinary cards")
        return _("Better cards than usual") if self._luck > 0 else _("Worse cards than usual")

    @property
    def mistakes(self) -> int:
        return sum(move.label is Label.MISTAKE for move in self.results.unforced)

    @property
    def inaccuracies(self) -> int:
        return sum(move.label is Label.INACCURACY for move in self.results.unforced)

    @property
    def stood_in(self) -> int:
        return sum(not move.is_own for move in self.results.moves)

    @property
    def final_chance(self) -> float:
        """A match may go on after the round."""
        if self.has_won_the_match is not None:
            return self.has_won_the_match
        return self.results.moves[-1].win_after if self.is_match else self.has_won

    @cached_property
    def costliest(self) -> list[TurningPoint]:
        """Of the person's own moves; in the chance of winning first, and then in points."""
        numbered = sorted(
            enumerate(self.results.moves, 1),
            key=lambda each: (gravity(each[1].label), each[1].drop, each[1].points_lost),
            reverse=True,
        )
        return [
            TurningPoint(number, move.win, move.win_after, move)
            for number, move in numbered
            if move.is_own and move.label in COSTLY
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
