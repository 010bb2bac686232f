from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.bots.sight import sur_cards
from game.drawing.pictures import Picture
from game.rules.cards import ALL_CARDS, NO_CARDS, NUMBERS, ROYALS, Card, Cards
from game.rules.moves import ELEVEN, captures, face_value
from game.rules.ruleset import HAND_SIZE, MOVES_IN_A_ROUND, OPENING_SIZE, Rules
from game.wording.names import rank_name
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.piles import round_of_captures
from tutorial.exercises.kinds.generators.tables import by_rank, draw, set_totalling, shuffled
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.kinds.pips import pips_of_table
from tutorial.questions.task import (
    Row,
    Slip,
    Typed,
    Verdict,
    picked_card,
    picking_a_card,
    table_flaw,
)

CAPTURES_GONE = {Difficulty.EASY: (1, 3), Difficulty.MEDIUM: (4, 9), Difficulty.HARD: (8, 13)}

OPEN_TABLE = Slip(
    "open-table",
    gettext_lazy("Leaving a table that one card clears"),
    gettext_lazy("You probably did not add up the table as it would be after your card."),
    "guarding-the-sur#unclearable",
)


@dataclass(frozen=True)
class SafeDiscard(Kind[Card]):
    slug = "safe-discard"
    title = gettext_lazy("The safe card")
    summary = gettext_lazy("Nothing to take? Lay down your safest card.")
    how_to = gettext_lazy("Tap one card in your hand, then “Check”.")
    taught_at = "guarding-the-sur#least-risk"
    emblem = "3S 4H"
    slips = (OPEN_TABLE,)
    plain_share = 2

    table: Row
    hand: Row
    #: The cards that have been captured.
    gone: Row

    @classmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        made = round_of_captures(rng)
        for _attempt in range(30):
            gone = Cards(sum(each.mask for each in made[: rng.randint(*CAPTURES_GONE[difficulty])]))
            table = set_totalling(rng, rng.randint(1, 5), rng.randint(1, 2), gone)
            moves_made = len(gone) + len(table) - OPENING_SIZE
            size = HAND_SIZE - moves_made % (2 * HAND_SIZE) // 2
            if not table or size < 3 or not 0 <= moves_made < MOVES_IN_A_ROUND - 2 * HAND_SIZE:
                continue
            low = Cards.of(card for card in NUMBERS if card.rank + face_value(table) < ELEVEN)
            hand = draw(rng, low, size - bool(aim), [*gone, *table])
            hand += draw(rng, (NUMBERS | ROYALS) - low, bool(aim), [*gone, *table])
            task = cls(table, shuffled(rng, hand), tuple(gone))
            if len(hand) < size or not task.suits(aim) or 2 * len(task.safest) > size:
                continue
            # The highest card is often the safest, so most such hands are passed over.
            if aim or max(hand) not in task.safest or rng.random() < 0.15:
                return task
        return None

    @property
    def safest(self) -> list[Card]:
        risks = {card: len(self.punishers(card)) for card in self.hand}
        return [card for card, risk in risks.items() if risk == min(risks.values())]

    @property
    def gist(self) -> Hashable:
        return self.main_slip, bool(self.punishers(self.solution())), self.solution().is_number

    @property
    def level(self) -> Difficulty:
        return Difficulty.MEDIUM if self.gone else Difficulty.EASY

    @property
    def passage(self) -> str:
        return (self.main_slip or self).taught_at

    def punishers(self, card: Card) -> Cards:
        """The unseen cards that would make a sur after `card` is laid down."""
        unseen = ALL_CARDS - Cards.of(self.table + self.hand + self.gone)
        return sur_cards(Cards.of([*self.table, card]), unseen)

    def flaw(self) -> str | None:
        if not self.hand or any(captures(card, Cards.of(self.table)) for card in self.hand):
            return "every card in the hand must be a discard"
        return table_flaw(self.table, *self.hand, *self.gone)

    def exposes(self) -> set[Slip]:
        return {OPEN_TABLE} if any(map(self._overlooks_a_sure_thing, self.hand)) else set()

    def prompt(self) -> str:
        return say(_("You cannot take anything. Which card is the safest to lay down?"))

    def hints(self) -> tuple[str, str]:
        rule = _("A sur needs one card that makes 11 with the whole table. Only unseen cards can.")
        return (
            paragraph(rule, pips_of_table(self.table)),
            say(
                _("The table adds up to {total}. Add each card in turn: what would then make 11?"),
                total=face_value(self.table),
            ),
        )

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.table, _("Your hand"): self.hand}

    def read(self, typed: Typed) -> Card:
        return picked_card(typed, self.hand)

    def check(self, answer: Card) -> Verdict:
        if answer in self.safest:
            return Verdict(True)
        slips = (OPEN_TABLE,) if self._overlooks_a_sure_thing(answer) else ()
        return Verdict(False, self._threat(answer), slips)

    def solution(self) -> Card:
        return self.safest[0]

    def explain(self, answer: Card) -> str:
        if self.punishers(answer):
            safest = say(_("No card is safer than {card}."), card=answer)
            return paragraph(safest, self._threat(answer))
        if needed := self._clearers(answer):
            sentence = _("After {card}, only the {rank}s could make a sur; you have seen all four.")
            return say(sentence, card=answer, rank=rank_name(next(iter(needed)).rank))
        return say(_("After {card}, no card can make a sur."), card=answer)

    def picture(self, typed: Typed, shown: Card | None, given: Card | None) -> Picture:
        if shown is None:
            return Picture(table=self.table, hand=self.hand, picking=picking_a_card(typed))
        wrong = {given} - set(self.safest) if given else NO_CARDS
        return Picture(table=self.table, hand=self.hand, taken=self.safest, wrong=wrong)

    def facts(self, typed: Typed, shown: Card | None, given: Card | None) -> dict[str, object]:
        return {
            "risks": [(card, self.punishers(card)) for card in self.hand] if shown else [],
            "gone": by_rank(Cards.of(self.gone) & NUMBERS),
        }

    def _clearers(self, card: Card) -> Cards:
        after = Cards.of([*self.table, card])
        return sur_cards(after, ALL_CARDS - after)

    def _overlooks_a_sure_thing(self, card: Card) -> bool:
        return bool(self.punishers(card)) and not all(map(self._clearers, self.hand))

    def _threat(self, card: Card) -> str:
        punishers = self.punishers(card)
        if total := face_value([*self.table, card]):
            threat = _("After this move the table adds up to {total}, and any {rank} makes a sur.")
        else:
            threat = _("After this move a lone {rank} lies on the table, and another makes a sur.")
        return paragraph(
            say(threat, total=total, rank=rank_name(next(iter(punishers)).rank)),
            say(_("You have not seen {cards} yet."), cards=punishers),
        )
