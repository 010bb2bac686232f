"""What a learner's latest rounds say about their play."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from django.utils.functional import cached_property

from game.coach import Theme
from game.coach.cost import round_cost
from game.review.assessing import kept_results
from game.review.results import RoundResults
from game.table.models import Participation, ParticipationQuerySet, StoredMatch, StoredMove
from tutorial.insights.strength import FEWEST_TO_TELL, Strength, Trend

LATEST_ROUNDS = 20
FEWEST_FOR_AN_OPPONENT = 3
#: In points a round. A smaller gap to the next level is not worth working on.
SMALLEST_GAP = 0.1
_FIELDS = (
    *("helped", "player__first_seat", "player__last_dealt"),
    *("round__number", "round__started", "round__undos"),
    *("round__match__way", "round__match__switches"),
)


@dataclass(frozen=True)
class Leak:
    """The points a round that go on one theme, beside those of the next level up."""

    theme: Theme
    own: float
    next_up: float

    @property
    def gap(self) -> float:
        return self.own - self.next_up


def own_rounds(learner: int | None) -> ParticipationQuerySet:
    """Those played to the end, in which the learner chose any of the moves."""
    return _everyones_rounds().of(learner)


@cache
def _everyones_rounds() -> ParticipationQuerySet:
    """Built once, which takes longer than running it for one learner."""
    parts = Participation.objects.played_here().one_a_round()
    parts = parts.filter(round__totals__isnull=False).with_a_chosen_move()
    return parts.exclude(player__way=StoredMatch.Way.FIRST_HAND)


def _turns_not_chosen(parts: list[Participation]) -> dict[int, set[int]]:
    """By each part's key, where it has any: turns that a bot played, or may have."""
    by_link = {part.round_id: part for part in parts if part.round.match.mode.is_live}
    if not by_link:
        return {}
    moves = StoredMove.objects.filter(round__in=by_link)
    others = moves.exclude(chooser=StoredMove.Chooser.PERSON).values_list("round", "turn")
    turns = defaultdict(set)
    for round_id, turn in others:
        part = by_link[round_id]
        if turn % part.round.match.rules.players == part.round.seat_of(part.player):
            turns[part.pk].add(turn)
    return turns


@dataclass(frozen=True)
class OwnPlay:
    #: Newest first.
    parts: list[Participation]
    #: By a part's key, for those that have been analysed. Only the moves that the learner chose.
    results: dict[int, RoundResults]
    #: The keys of the parts in which they did not choose every move.
    partly_own: frozenset[int] = frozenset()

    @classmethod
    def of(cls, learner: int | None) -> Self:
        if not Participation.objects.of(learner).finished().exists():
            return cls([], {})
        parts = own_rounds(learner).only(*_FIELDS).newest(LATEST_ROUNDS)
        results, left_out = kept_results(parts) if parts else {}, _turns_not_chosen(parts)
        for key in results.keys() & left_out.keys():
            own = tuple(move for move in results[key].moves if move.turn not in left_out[key])
            results[key] = replace(results[key], moves=own)
        return cls(parts, results, frozenset(left_out))

    @property
    def waiting(self) -> list[Participation]:
        return [part for part in self.parts if part.pk not in self.results]

    @cached_property
    def measured(self) -> list[Participation]:
        """Oldest first. The landmarks are of two players' whole rounds, with no second tries."""
        return [
            part
            for part in reversed(self.parts)
            if part.pk in self.results
            and part.round.match.rules.players == 2
            and not (part.helped or part.round.undos or part.pk in self.partly_own)
        ]

    def lost_in(self, part: Participation) -> float:
        return self.results[part.pk].points_lost

    @property
    def rounds_needed(self) -> int:
        """Before the strength is worth telling."""
        return max(0, FEWEST_TO_TELL - len(self.measured))

    @cached_property
    def costs(self) -> list[float]:
        rounds = (self.results[part.pk].moves for part in self.measured)
        return [round_cost(move.points_lost for move in moves) for moves in rounds]

    @cached_property
    def strength(self) -> Strength | None:
        return Strength.of(self.costs) if self.costs else None

    @cached_property
    def trend(self) -> Trend | None:
        return Trend.of(self.costs)

    @cached_property
    def leaks(self) -> list[Leak]:
        """Of the themes that cost anything, the furthest behind the next level first."""
        if self.strength is None:
            return []
        lost: dict[Theme, float] = defaultdict(float)
        for part in self.measured:
            for move in self.results[part.pk].moves:
                if move.theme:
                    lost[move.theme] += move.points_lost / len(self.measured)
        next_up = self.strength.next_up.by_theme
        leaks = [Leak(theme, own, next_up[theme]) for theme, own in lost.items()]
        return sorted((leak for leak in leaks if round(leak.own, 1)), key=lambda leak: -leak.gap)

    @property
    def weakest_theme(self) -> Theme | None:
        return next((leak.theme for leak in self.leaks if leak.gap >= SMALLEST_GAP), None)

    @property
    def fitting_level(self) -> str | None:
        """The bot that would make an even game."""
        if self.strength and self.strength.rounds >= FEWEST_FOR_AN_OPPONENT:
            return self.strength.nearest.level
        return None
