from collections.abc import Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules import scoring
from game.rules.cards import CLUBS, DECK, JACKS, NUMBERS, Cards
from game.rules.ruleset import Rules
from game.rules.scoring import (
    MOST_CLUBS,
    POINT_CARDS,
    PRIZES,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    Item,
    clubs_winner,
)
from game.rules.surs import JACK_SUR, SUR, add_sur
from game.wording.numbers import points, worked_sum
from game.wording.results import why_clubs
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.piles import hand_out, round_of_captures, small_pile
from tutorial.exercises.kinds.generators.tables import draw, shuffled
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.questions.task import Counts, Row, Slip, Typed, Verdict, typed_number

MOST_CARDS = Slip(
    "most-cards",
    gettext_lazy("Counting cards instead of clubs"),
    gettext_lazy("You probably gave the 7 to whoever has the most cards. Only clubs count."),
    "common-mistakes#most-cards",
)
TWO_IS_NO_CLUB = Slip(
    "two-is-no-club",
    gettext_lazy("Not counting the 2 of clubs as a club"),
    gettext_lazy("You probably left the 2 of clubs out of the clubs. It counts there too."),
    "scoring#two-of-clubs",
)
SWAPPED = Slip(
    "ten-and-two-swapped",
    gettext_lazy("Swapping the 10 of diamonds and the 2 of clubs"),
    gettext_lazy("You probably swapped two values: the 10 of diamonds is 3, the 2 of clubs is 2."),
    "scoring#points",
)
SURS_FORGOTTEN = Slip(
    "surs-forgotten",
    gettext_lazy("Forgetting the surs"),
    gettext_lazy("You probably forgot the surs. They are added to the points of the cards."),
    "scoring#surs",
)
ACES_FORGOTTEN = Slip(
    "aces-forgotten",
    gettext_lazy("Forgetting the aces"),
    gettext_lazy("You probably forgot the aces. Each is worth a point."),
    "scoring#points",
)
JACKS_FORGOTTEN = Slip(
    "jacks-forgotten",
    gettext_lazy("Forgetting the jacks"),
    gettext_lazy("You probably forgot the jacks. Each is worth a point."),
    "scoring#points",
)
TEN_AS_TEN = Slip(
    "ten-as-ten",
    gettext_lazy("Scoring the 10 of diamonds as ten"),
    gettext_lazy("You probably scored the 10 of diamonds by its number. It is worth 3."),
    "at-a-glance#number-and-points",
)
SMALL_PILE = 16
FORGETS = {SURS_FORGOTTEN: Item.SURS, ACES_FORGOTTEN: Item.ACES, JACKS_FORGOTTEN: Item.JACKS}


@dataclass(frozen=True)
class PileScore(Kind[int]):
    slug = "score"
    title = gettext_lazy("Count the score")
    summary = gettext_lazy("Add up a pile at the end of a round.")
    how_to = gettext_lazy("Type the number, then tap “Check”.")
    taught_at = "scoring#points"
    emblem = "TD 2C AH"
    slips = (
        MOST_CARDS,
        TWO_IS_NO_CLUB,
        SWAPPED,
        SURS_FORGOTTEN,
        ACES_FORGOTTEN,
        JACKS_FORGOTTEN,
        TEN_AS_TEN,
    )

    follows_switches = True

    pile: Row
    #: Each side's count of clubs and of cards, the learner's first.
    clubs: Counts
    cards: Counts
    surs: int = 0
    jack_surs: int = 0
    #: The opponent's, given only where surs cancel.
    their_surs: int = 0

    @classmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        if difficulty is Difficulty.EASY:
            return cls._one_idea(rng, aim, rules)
        is_hard = difficulty is Difficulty.HARD
        sides = rng.choice((2, 4)) if is_hard else 2
        if rules.surs_cancel:
            # Among more sides, who cancelled whom would depend on the order of the surs.
            sides = 2
        captures = round_of_captures(rng, jack_sur=is_hard)
        for _attempt in range(40):
            split = hand_out(rng, captures, sides)
            piles = split.piles
            task = cls(
                shuffled(rng, piles[0]) if is_hard else tuple(piles[0]),
                tuple(len(pile & CLUBS) for pile in piles),
                tuple(map(len, piles)),
                split.draw_surs(rng, 0),
                split.jack_surs(0) if rules.jack_sur and is_hard else 0,
                split.draw_surs(rng, 1) if rules.surs_cancel else 0,
                rules=rules,
            )
            if all(piles) and task.score.total and task.suits(aim):
                return task
        return None

    @classmethod
    def aims(cls, difficulty: Difficulty, rules: Rules) -> list[Slip | None]:
        # On a small pile, leaving out the 2 gives the same total as going by the most cards.
        aims = super().aims(difficulty, rules)
        return [aim for aim in aims if aim != TWO_IS_NO_CLUB or difficulty > Difficulty.EASY]

    @classmethod
    def _one_idea(cls, rng: Random, aim: Slip | None, rules: Rules) -> Self:
        """A few scoring cards, with at most one of the clubs bonus and a sur."""
        if aim == MOST_CARDS:
            # Seven clubs, or eight: enough for the bonus.
            pile = small_pile(rng, 4, Cards.of(draw(rng, NUMBERS & CLUBS, 9)))
        else:
            pile = small_pile(rng, rng.randint(2, 4), Cards.of(draw(rng, POINT_CARDS, 3)))
        clubs, cards = len(pile & CLUBS), len(pile)
        counts = (clubs, len(CLUBS) - clubs), (cards, len(DECK) - cards)
        return cls(tuple(pile), *counts, surs=int(aim == SURS_FORGOTTEN), rules=rules)

    @property
    def gist(self) -> Hashable:
        return bool(self.surs), bool(self.their_surs)

    @property
    def level(self) -> Difficulty:
        is_small = len(self.pile) <= SMALL_PILE and not (self.surs or self.their_surs)
        return Difficulty.EASY if is_small else Difficulty.MEDIUM

    @cached_property
    def score(self) -> scoring.SideScore:
        earned = self.surs * SUR + self.jack_surs * JACK_SUR
        sur_points = add_sur((earned, 0), 1, self.their_surs * SUR, self.rules)[0]
        return scoring.SideScore(Cards.of(self.pile), sur_points, clubs_winner(self.clubs) == 0)

    def flaw(self) -> str | None:
        pile = Cards.of(self.pile)
        if len(self.clubs) != len(self.cards) or not 2 <= len(self.clubs) <= 4:
            return "clubs and cards need a count for each of 2 to 4 sides"
        if (sum(self.clubs), sum(self.cards)) != (len(CLUBS), len(DECK)):
            return "the counts must add up to 13 clubs and 52 cards"
        if (self.clubs[0], self.cards[0]) != (len(pile & CLUBS), len(pile)):
            return "the first counts must be those of the pile"
        if 2 * self.jack_surs > len(pile & JACKS) or 2 * self.surs > len(pile - JACKS):
            return "the pile is too small for its surs"
        return None

    def exposes(self) -> set[Slip]:
        totals = {slip: self._count([slip]) for slip in self.slips}
        everyone = [self.solution(), *totals.values()]
        return {slip for slip, total in totals.items() if everyone.count(total) == 1}

    def prompt(self) -> str:
        return say(_("The round is over and this is your pile. What is your score?"))

    def hints(self) -> tuple[str, str]:
        look = _("Your scoring cards: {cards}. Then see who gets the clubs, and add the surs.")
        tied = _("The most clubs are tied here, so look at who has the fewest.")
        return (
            _(
                "Most clubs 7, the 10 of diamonds 3, the 2 of clubs 2, "
                "each ace and jack 1, and surs."
            ),
            paragraph(
                say(look, cards=self._scoring_cards() or _("none")),
                tied if self.clubs.count(max(self.clubs)) > 1 else None,
                self._cancelling(),
            ),
        )

    def outline(self) -> dict[str, object]:
        counts = {_("Cards held"): self.cards, _("Clubs held"): self.clubs}
        return counts | {_("Your pile"): self.pile if len(self.pile) <= SMALL_PILE else ()}

    def read(self, typed: Typed) -> int:
        return typed_number(typed)

    def check(self, answer: int) -> Verdict:
        right = self.solution()
        if answer == right:
            return Verdict(True)
        fault = say(_("You counted {points}."), points=points(answer))
        # The fewest slips that give this number explain it, if they are the only ones to.
        for count in (1, 2):
            fits = [each for each in combinations(self.slips, count) if self._count(each) == answer]
            if fits:
                return Verdict(False, fault, fits[0] if len(fits) == 1 else ())
        return Verdict(False, fault)

    def solution(self) -> int:
        return self.score.total

    def explain(self, answer: int) -> str:
        terms = [line.points for line in self.score.lines if line.points]
        total = worked_sum(terms) if len(terms) > 1 else points(answer)
        return paragraph(
            why_clubs(self.clubs, self._names()),
            self._cancelling(),
            say(_("In all: {sum}."), sum=total),
        )

    def facts(self, typed: Typed, shown: int | None, given: int | None) -> dict[str, object]:
        return {
            "sides": list(zip(self._names(), self.clubs, self.cards, strict=True)),
            "scoring": None if shown is None else self._scoring_cards(),
        }

    @cached_property
    def _points(self) -> dict[Item, int]:
        return {line.item: line.points for line in self.score.lines}

    def _cancelling(self) -> str | None:
        cancels = _("Each of the opponent's surs cancels 5 of your sur points.")
        return cancels if self.their_surs and self.surs + self.jack_surs else None

    def _names(self) -> list[str]:
        if len(self.clubs) == 2:
            return [_("You"), _("Opponent")]
        others = range(1, len(self.clubs))
        return [_("You"), *(say(_("Opponent {number}"), number=side) for side in others)]

    def _scoring_cards(self) -> Cards:
        return Cards.of(card for card in self.pile if scoring.card_points(Cards.of([card])))

    def _count(self, slips: Collection[Slip]) -> int:
        """The total of someone who makes exactly these slips."""
        score = self.score
        lines = dict(self._points)
        has_ten, has_two = TEN_OF_DIAMONDS in score.pile, TWO_OF_CLUBS in score.pile
        if MOST_CARDS in slips:
            has_most = self.cards[0] > max(self.cards[1:])
            lines[Item.CLUBS] = MOST_CLUBS * has_most
        elif TWO_IS_NO_CLUB in slips and has_two:
            wins = clubs_winner([self.clubs[0] - 1, *self.clubs[1:]]) == 0
            lines[Item.CLUBS] = MOST_CLUBS * wins
        if SWAPPED in slips:
            lines[Item.TEN_OF_DIAMONDS] = PRIZES[Item.TWO_OF_CLUBS].each * has_ten
            lines[Item.TWO_OF_CLUBS] = PRIZES[Item.TEN_OF_DIAMONDS].each * has_two
        if TEN_AS_TEN in slips:
            lines[Item.TEN_OF_DIAMONDS] = TEN_OF_DIAMONDS.rank * has_ten
        forgotten = [item for slip, item in FORGETS.items() if slip in slips]
        return sum(points for item, points in lines.items() if item not in forgotten)
