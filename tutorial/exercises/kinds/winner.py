from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.language.names import player_name
from game.language.results import why_ahead
from game.language.sentences import paragraph, say
from game.rules.cards import DECK
from game.rules.ranking import Criterion, Standing, Tie, merits, rank_sides, ties
from game.rules.ruleset import Rules
from game.rules.scoring import BASE_POINTS, score_round
from game.rules.surs import SUR
from tutorial.exercises.kind import Difficulty, Kind
from tutorial.exercises.piles import MOST_SURS, Split, hand_out, round_of_captures
from tutorial.exercises.task import Counts, Slip, Typed, Unreadable, Verdict

PLAYERS = 4
TIE_BREAKS = tuple(Criterion)[1:]
TIES_ASKED = {
    Difficulty.EASY: (Criterion.CARDS, Criterion.SURS),
    Difficulty.MEDIUM: (Criterion.SURS, Criterion.LAST_CAPTURE),
    Difficulty.HARD: (Criterion.SURS, Criterion.LAST_CAPTURE, Criterion.SEAT),
}

MOST_SURS_WINS = Slip(
    "most-surs",
    gettext_lazy("Ranking by surs"),
    gettext_lazy("You probably ranked by surs. They are already in the total, which comes first."),
    "a-full-round#more-surs",
)
OUT_OF_ORDER = Slip(
    "tie-breaks-out-of-order",
    gettext_lazy("Breaking ties in the wrong order"),
    gettext_lazy("You probably mixed up the order: cards, then surs, last capture and seat."),
    "a-full-round#tie-breaks",
)


@dataclass(frozen=True)
class Winner(Kind[Counts]):
    """An answer is the sides, best first."""

    slug = "winner"
    order = 70
    title = gettext_lazy("Who wins?")
    summary = gettext_lazy("Rank the players, ties included.")
    taught_at = "a-full-round#tie-breaks"
    emblem = "KS QH JD"
    slips = (MOST_SURS_WINS, OUT_OF_ORDER)
    plain_share = 2
    follows_switches = True

    totals: Counts
    cards: Counts
    sur_points: Counts
    last_capturer: int

    @classmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        wanted = rng.choice(TIES_ASKED[difficulty]) if aim is None else Criterion.CARDS
        captures = round_of_captures(rng)
        for _attempt in range(400):
            split = hand_out(rng, captures, PLAYERS)
            piles = split.piles
            cards = tuple(map(len, piles))
            if not all(cards) or (wanted is not Criterion.CARDS and len(set(cards)) == PLAYERS):
                continue
            base = score_round(piles, [0] * PLAYERS, None).totals
            surs = _surs(rng, split, base, cards, wanted, rules)
            totals = tuple(map(sum, zip(base, surs, strict=True)))
            task = cls(totals, cards, surs, split.last_capturer, rules=rules)
            has_tie = aim == MOST_SURS_WINS or wanted in [tie.broken_by for tie in task.ties]
            if has_tie and task.suits(aim):
                return task
        return None

    @property
    def standings(self) -> list[Standing]:
        return list(map(Standing, self.totals, self.cards, self.sur_points))

    @property
    def ties(self) -> list[Tie]:
        return ties(self.standings, self.last_capturer)

    def flaw(self) -> str | None:
        sides = len(self.totals)
        if not (len(self.cards) == len(self.sur_points) == sides > self.last_capturer >= 0):
            return "every side needs a total, cards and sur points, and one made the last capture"
        if sum(self.cards) != len(DECK) or sum(self.totals) - sum(self.sur_points) != BASE_POINTS:
            return "there are 52 cards, and 20 points besides the surs"
        if any(each.sur_points % SUR or each.sur_points > each.total for each in self.standings):
            return "sur points come in fives and are part of the total"
        if self.rules.surs_cancel and sum(map(bool, self.sur_points)) > 1:
            return "where surs cancel, only one side can have any"
        return None

    def exposes(self) -> set[Slip]:
        by_surs = self._ranked_by([Criterion.SURS, *Criterion])
        surs_before_cards = self._ranked_by([Criterion.TOTAL, Criterion.SURS, *TIE_BREAKS])
        return {slip for answer in (by_surs, surs_before_cards) for slip in self._slips(answer)}

    def prompt(self) -> str:
        return say(_("The round is over. Give each player their place."))

    def hints(self) -> tuple[str, str]:
        rule = _("Totals come first. Ties go by cards, then surs, last capture and seat.")
        if tied := sorted({side for tie in self.ties for side in (tie.ahead, tie.behind)}):
            look = _("Order them by total, then look closer at {players}.")
            return rule, say(look, players=[player_name(side) for side in tied])
        return rule, _("No two totals are equal here.")

    def read(self, typed: Typed) -> Counts:
        sides = range(len(self.totals))
        places = [(place, side) for place in sides for side in sides if f"{side}:{place}" in typed]
        if len(typed) != len(sides) or {side for _place, side in places} != set(sides):
            raise Unreadable(_("Give every player one place."))
        if len(dict(places)) != len(sides):
            raise Unreadable(_("Two players have the same place. Every tie can be broken."))
        return tuple(side for _place, side in places)

    def check(self, answer: Counts) -> Verdict:
        return Verdict(answer == self.solution(), slips=self._slips(answer))

    def solution(self) -> Counts:
        return tuple(rank_sides(self.standings, self.last_capturer))

    def explain(self, answer: Counts) -> str:
        names = [player_name(side) for side in range(len(answer))]
        return paragraph(
            say(_("From first to last: {players}."), players=[names[side] for side in answer]),
            *(why_ahead(tie, names) for tie in self.ties),
        )

    def picture(
        self, typed: Typed, shown: Counts | None, given: Counts | None
    ) -> dict[str, object]:
        sides = range(len(self.totals))
        players = [
            {
                "side": side,
                "standing": standing,
                "choices": [(f"{side}:{place}", place) for place in sides],
                "place": shown.index(side) if shown else None,
                "given": given.index(side) if given else None,
            }
            for side, standing in enumerate(self.standings)
        ]
        return {"players": players}

    def _ranked_by(self, order: Sequence[Criterion]) -> Counts:
        figures = [
            merits(each, side, self.last_capturer) for side, each in enumerate(self.standings)
        ]
        sides = range(len(figures))
        return tuple(sorted(sides, key=lambda side: [-figures[side][name] for name in order]))

    def _slips(self, answer: Counts) -> tuple[Slip, ...]:
        if answer == self.solution():
            return ()
        if _descends([self.totals[side] for side in answer]):
            orders = ([Criterion.TOTAL, *order] for order in permutations(TIE_BREAKS))
            return (OUT_OF_ORDER,) if answer in map(self._ranked_by, orders) else ()
        return (MOST_SURS_WINS,) if answer == self._ranked_by([Criterion.SURS, *Criterion]) else ()


def _descends(numbers: list[int]) -> bool:
    return numbers == sorted(numbers, reverse=True)


def _surs(
    rng: Random, split: Split, base: list[int], cards: Counts, wanted: Criterion, rules: Rules
) -> Counts:
    """Sur points for each side, chosen to level two totals where the piles allow it."""
    surs = [split.draw_surs(rng, side) for side in range(PLAYERS)]
    keeper = rng.randrange(PLAYERS)
    for low, high in combinations(sorted(range(PLAYERS), key=base.__getitem__), 2):
        gap, remainder = divmod(base[high] - base[low], SUR)
        is_level = cards[low] == cards[high]
        if not remainder and is_level != (wanted is Criterion.CARDS):
            surs[high] = 0 if rules.surs_cancel else min(surs[high], 1)
            surs[low] = min(surs[high] + gap, MOST_SURS, split.most_surs(low))
            keeper = low
            break
    if rules.surs_cancel:
        surs = [count * (side == keeper) for side, count in enumerate(surs)]
    return tuple(count * SUR for count in surs)
