from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.drawing.pictures import Picture
from game.rules.cards import NUMBERS, Card, Cards
from game.rules.moves import ELEVEN, Move, captures, refusal
from game.rules.ruleset import Rules
from game.wording.moves import sum_of, why_refused
from game.wording.sentences import one_of, paragraph, say
from tutorial.exercises.kinds.generators.tables import TABLE_SIZES, draw, padded, set_totalling
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.kinds.pips import pips_of_card
from tutorial.questions.task import (
    Row,
    Slip,
    Typed,
    Unfinished,
    Unreadable,
    Verdict,
    picked_cards,
    picking_cards,
    table_flaw,
)

Sets = frozenset[Cards]
ADD, KEPT, DROP = "add", "set ", "drop "
MOST_SETS = 12
CAPTURE_COUNTS = {Difficulty.EASY: (1, 2), Difficulty.MEDIUM: (2, 3), Difficulty.HARD: (3, 5)}

MISSED_SET = Slip(
    "missed-set",
    gettext_lazy("Missing one of the captures"),
    gettext_lazy("You probably stopped looking too soon. One card can be in several sets."),
    "making-eleven#choosing",
)


@dataclass(frozen=True)
class AllCaptures(Kind[Sets]):
    slug = "all-captures"
    title = gettext_lazy("Every capture")
    summary = gettext_lazy("Find all the sets that one card could take.")
    how_to = gettext_lazy("Tap one set and add it. Do the same for each other set.")
    taught_at = "making-eleven#choosing"
    emblem = "4C AH 3D"
    slips = (MISSED_SET,)
    step_prefix = KEPT
    names_rules = False

    table: Row
    card: Card

    @classmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        (card,) = draw(rng, NUMBERS)
        fewest, most = CAPTURE_COUNTS[difficulty]
        core = set_totalling(rng, ELEVEN - card.rank, rng.randint(1, difficulty + 1), [card])
        for _more in range(rng.randint(fewest, most) - 1):
            more = set_totalling(rng, ELEVEN - card.rank, rng.randint(1, 3), [card])
            grown = tuple(dict.fromkeys(core + more))
            if len(grown) <= max(TABLE_SIZES[difficulty]) and not table_flaw(grown):
                core = grown

        def fits(table: Row) -> bool:
            return not table_flaw(table, card) and fewest <= len(cls(table, card).sets) <= most

        if not fits(core):
            return None
        return cls(padded(rng, core, max(TABLE_SIZES[difficulty]), fits), card, rules=rules)

    @property
    def sets(self) -> list[Cards]:
        return sorted(captures(self.card, Cards.of(self.table)), key=len)

    @property
    def gist(self) -> Hashable:
        return len(self.sets) > 1

    def flaw(self) -> str | None:
        return table_flaw(self.table, self.card) or (None if self.sets else "it takes nothing")

    def exposes(self) -> set[Slip]:
        return {MISSED_SET} if len(self.sets) > 1 else set()

    def prompt(self) -> str:
        return say(_("Find every set that {card} could take."), card=self.card)

    def hints(self) -> tuple[str, str]:
        return (
            paragraph(
                _("Each set makes 11 with your card. Sets that differ in any card are different."),
                pips_of_card(self.card),
            ),
            say(
                _("Make {rest}: from one card, then two, then more. You should find {count}."),
                rest=ELEVEN - self.card.rank,
                count=len(self.sets),
            ),
        )

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.table}

    def after(self, typed: Typed) -> Self:
        """Sets that are put aside leave the table as it is, but must come from it."""
        self._sets_in(typed, KEPT)
        return self

    def read(self, typed: Typed) -> Sets | Unfinished:
        kept, dropped = self._sets_in(typed, KEPT), self._sets_in(typed, DROP)
        tapped = [each for each in typed if each != ADD and not each.startswith((KEPT, DROP))]
        picked = picked_cards(tapped, self.table)
        if dropped:
            return Unfinished([*(f"{KEPT}{each}" for each in kept if each not in dropped), *tapped])
        found = list(dict.fromkeys([*kept, picked] if picked else kept))
        if not found or (ADD in typed and not picked):
            raise Unreadable(_("First tap the cards of one set."))
        if len(found) > MOST_SETS:
            raise Unreadable(_("That is more sets than any question has. Remove some."))
        if ADD in typed:
            return Unfinished([f"{KEPT}{each}" for each in found])
        return frozenset(found)

    def check(self, answer: Sets) -> Verdict:
        for taken in sorted(answer, key=str):
            move = Move(self.card, taken)
            if reason := refusal(move, Cards.of(self.table)):
                named = say(_("{cards} is no capture."), cards=taken)
                return Verdict(False, paragraph(named, why_refused(reason, move)))
        if missed := [taken for taken in self.sets if taken not in answer]:
            fault = say(_("It could also take {missed}."), missed=one_of(missed))
            return Verdict(False, fault, (MISSED_SET,))
        return Verdict(True)

    def solution(self) -> Sets:
        return frozenset(self.sets)

    def explain(self, answer: Sets) -> str:
        if len(answer) == 1:
            return say(_("There was only one way to take."))
        return say(_("You had {count} ways to take, and a move uses just one."), count=len(answer))

    def picture(self, typed: Typed, shown: Sets | None, given: Sets | None) -> Picture:
        picking = picking_cards(typed) if shown is None else None
        return Picture(table=self.table, played=self.card, picking=picking)

    def facts(self, typed: Typed, shown: Sets | None, given: Sets | None) -> dict[str, object]:
        if shown is not None:
            worked = [
                (taken, sum_of(Move(self.card, taken)), given is not None and taken not in given)
                for taken in self.sets
            ]
            return {"worked": worked}
        return {"kept": self._sets_in(typed, KEPT)}

    def _sets_in(self, typed: Typed, prefix: str) -> list[Cards]:
        named = (each.removeprefix(prefix).split() for each in typed if each.startswith(prefix))
        return [picked_cards(names, self.table) for names in named if names]
