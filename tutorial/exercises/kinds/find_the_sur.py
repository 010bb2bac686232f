from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.drawing.pictures import Picture
from game.rules.cards import FACES, JACK, JACKS, NO_CARDS, NUMBERS, OF_RANK, Card, Cards
from game.rules.moves import ELEVEN, Move, face_value, legal_moves
from game.rules.ruleset import HAND_SIZE, Rules
from game.rules.surs import sur_earned
from game.wording.moves import explain, why_legal, why_sur
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.tables import SET_SIZES, draw, set_totalling, shuffled
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.kinds.pips import pips_of_table
from tutorial.questions.task import (
    PLAIN_TEMPLATE,
    Row,
    Slip,
    Typed,
    Verdict,
    picked_card,
    picking_a_card,
    table_flaw,
)

THE_JACK = Slip(
    "jack-for-a-sur",
    gettext_lazy("Reaching for the jack to make a sur"),
    gettext_lazy("You probably chose the jack because it clears the table. That earns no sur."),
    "sur#jack-sweep",
)


@dataclass(frozen=True)
class FindTheSur(Kind[Card]):
    slug = "find-the-sur"
    template = PLAIN_TEMPLATE
    title = gettext_lazy("Find the sur")
    summary = gettext_lazy("One card in your hand makes a sur. Which?")
    how_to = gettext_lazy("Tap one card in your hand, then “Check”.")
    taught_at = "sur#what"
    emblem = "8D 3C"
    slips = (THE_JACK,)

    table: Row
    hand: Row

    @classmethod
    def propose(cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules) -> Self:
        (card,) = draw(rng, FACES if aim is None and rng.random() < 0.5 else NUMBERS)
        if card.is_number:
            size = rng.choice(SET_SIZES[difficulty])
            table = set_totalling(rng, ELEVEN - card.rank, size, [card])
        else:
            table = draw(rng, OF_RANK[card.rank], 1, [card])
        hand = (card, *(draw(rng, JACKS) if aim else ()))
        if difficulty is not Difficulty.EASY and card.is_number:
            close = OF_RANK[card.rank + 1] | OF_RANK[max(card.rank - 1, 1)]
            hand += draw(rng, close - OF_RANK[card.rank], 1, hand + table)
        others = (NUMBERS | FACES) - OF_RANK[card.rank]
        hand += draw(rng, others, HAND_SIZE - len(hand), hand + table)
        return cls(table, shuffled(rng, hand), rules=rules)

    @property
    def gist(self) -> Hashable:
        return self.solution().is_number

    def flaw(self) -> str | None:
        if not any(self._sur(self._move(card)) for card in self.hand):
            return "no card makes a sur"
        return table_flaw(self.table, *self.hand)

    def exposes(self) -> set[Slip]:
        return {THE_JACK} if any(map(self._is_sweeping_jack, self.hand)) else set()

    def prompt(self) -> str:
        return say(_("Which card makes a sur?"))

    def hints(self) -> tuple[str, str]:
        rule = _(
            "For a sur, one card must take the whole table. A jack counts only on a lone jack."
        )
        if total := face_value(self.table):
            look = say(_("The table adds up to {total}. What makes that 11?"), total=total)
            return paragraph(rule, pips_of_table(self.table)), look
        return rule, _("The table holds a single face card. What takes that?")

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.table, _("Your hand"): self.hand}

    def read(self, typed: Typed) -> Card:
        return picked_card(typed, self.hand)

    def check(self, answer: Card) -> Verdict:
        move = self._move(answer)
        if self._sur(move):
            return Verdict(True)
        fault = paragraph(why_legal(move), why_sur(move, Cards.of(self.table), 0))
        return Verdict(False, fault, (THE_JACK,) if self._is_sweeping_jack(answer) else ())

    def solution(self) -> Card:
        return next(card for card in self.hand if self._sur(self._move(card)))

    def explain(self, answer: Card) -> str:
        move = self._move(answer)
        return explain(move, Cards.of(self.table), self._sur(move))

    def picture(self, typed: Typed, shown: Card | None, given: Card | None) -> Picture:
        if shown is None:
            return Picture(table=self.table, hand=self.hand, picking=picking_a_card(typed))
        wrong = {given} - {shown} if given else NO_CARDS
        return Picture(table=self.table, hand=self.hand, taken={shown}, wrong=wrong)

    def _move(self, card: Card) -> Move:
        return max(legal_moves([card], Cards.of(self.table)), key=lambda move: len(move.taken))

    def _sur(self, move: Move) -> int:
        return sur_earned(move, Cards.of(self.table), self.rules)

    def _is_sweeping_jack(self, card: Card) -> bool:
        move = self._move(card)
        return card.rank == JACK and move.taken == Cards.of(self.table) and not self._sur(move)
