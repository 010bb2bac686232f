from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.cards import DECK
from game.rules.ranking import Criterion, Finish, Tie, merits, rank_sides, ties
from game.rules.ruleset import Rules
from game.rules.scoring import BASE_POINTS, score_round
from game.rules.surs import SUR
from game.wording.names import player_name
from game.wording.results import why_ahead
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.piles import MOST_SURS, Split, hand_out, round_of_captures
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.questions.task import Counts, Slip, Typed, Unreadable, Verdict, sole

PLAYERS = {Difficulty.EASY: 2, Difficulty.MEDIUM: 4, Difficulty.HARD: 4}
TIE_BREAKS = tuple(Criterion)[1:]
TIES_ASKED = {
    Difficulty.EASY: (Criterion.CARDS,),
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
    title = gettext_lazy("Who wins?")
    summary = gettext_lazy("Say who comes first, even when the points are equal.")
    how_to = gettext_lazy("Tap a place for each player, then “Check”.")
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
        # A match to a target breaks no ties: a shared lead plays on.
        rules = replace(rules, target=None)
        wanted = rng.choice(TIES_ASKED[difficulty]) if aim is None else Criterion.CARDS
        captures, sides = round_of_captures(rng), PLAYERS[difficulty]
        for _attempt in range(400):
            split = hand_out(rng, captures, sides)
            piles = split.piles
            cards = tuple(map(len, piles))
            if not all(cards) or (wanted is not Criterion.CARDS and len(set(cards)) == sides):
                continue
            base = score_round(piles, [0] * sides, None).totals
            surs = _surs(rng, split, base, cards, wanted, rules)
            totals = tuple(map(sum, zip(base, surs, strict=True)))
            task = cls(totals, cards, surs, split.last_capturer, rules=rules)
            has_tie = aim == MOST_SURS_WINS or wanted in [tie.broken_by for tie in task.ties]
            has_two_ideas = difficulty is Difficulty.EASY and task.ties and len(set(surs)) > 1
            if has_tie and not has_two_ideas and task.suits(aim):
                return task
        return None

    @classmethod
    def aims(cls, difficulty: Difficulty, rules: Rules) -> list[Slip | None]:
        # Between two, breaking a tie by surs gives the same answer as ranking by them.
        aims = super().aims(difficulty, rules)
        return [aim for aim in aims if aim != OUT_OF_ORDER or difficulty > Difficulty.EASY]

    @property
    def standings(self) -> list[Finish]:
        return list(map(Finish, self.totals, self.cards, self.sur_points))

    @property
    def ties(self) -> list[Tie]:
        return ties(self.standings, self.last_capturer)

    @property
    def gist(self) -> Hashable:
        return {tie.broken_by for tie in self.ties} <= {Criterion.CARDS}

    @property
    def level(self) -> Difficulty:
        return Difficulty.EASY if len(self.totals) == 2 and self.gist else Difficulty.MEDIUM

    @property
    def passage(self) -> str:
        return self.taught_at if self.ties else MOST_SURS_WINS.taught_at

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
        rule = _(
            "The most points wins. In a tie, look at cards, then surs, then who took last, then "
            "who plays first."
        )
        if tied := sorted({side for tie in self.ties for side in (tie.ahead, tie.behind)}):
            look = _("Order them by total, then look closer at {players}.")
            return rule, say(look, players=[player_name(side) for side in tied])
        return rule, _("No two totals are equal here.")

    def outline(self) -> dict[str, object]:
        return {_("Total"): self.totals, _("Cards held"): self.cards}

    def read(self, typed: Typed) -> Counts:
        sides = range(len(self.totals))
        places = [(place, side) for place in sides for side in sides if f"{side}:{place}" in typed]
        if len(typed) != len(sides) or {side for _place, side in places} != set(sides):
            raise Unreadable(_("Give every player one place."))
        if len(dict(places)) != len(sides):
            raise Unreadable(_("Two players have the same place, but this game has no draws."))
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

    def facts(self, typed: Typed, shown: Counts | None, given: Counts | None) -> dict[str, object]:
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
        orders = ([Criterion.TOTAL, *order] for order in permutations(TIE_BREAKS))
        fits = {
            OUT_OF_ORDER: answer in map(self._ranked_by, orders),
            MOST_SURS_WINS: answer == self._ranked_by([Criterion.SURS, *Criterion]),
        }
        return sole(slip for slip, fit in fits.items() if fit)


def _surs(
    rng: Random, split: Split, base: list[int], cards: Counts, wanted: Criterion, rules: Rules
) -> Counts:
    """Sur points for each side, chosen to level two totals where the piles allow it."""
    surs = [split.draw_surs(rng, side) for side in range(len(base))]
    keeper = rng.randrange(len(base))
    for low, high in combinations(sorted(range(len(base)), key=base.__getitem__), 2):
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
