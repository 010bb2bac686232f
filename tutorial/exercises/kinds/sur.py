from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.drawing.pictures import Picture
from game.rules.cards import ALL_CARDS, JACK, JACKS, NO_CARDS, NUMBERS, OF_RANK, ROYALS, Card, Cards
from game.rules.moves import ELEVEN, Move, legal_moves
from game.rules.ruleset import Rules
from game.rules.surs import JACK_SUR, SUR, Denial, denial, is_lone_jack, sur_earned
from game.wording.moves import why_legal, why_sur
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.tables import SET_SIZES, draw, set_totalling, shuffled
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.questions.task import (
    Row,
    Slip,
    Typed,
    Verdict,
    picked_option,
    sole,
    table_flaw,
)

OPTIONS = (0, SUR, JACK_SUR, SUR + JACK_SUR)

JACK_SWEEP = Slip(
    "jack-sweep",
    gettext_lazy("Calling a jack's sweep a sur"),
    gettext_lazy("You probably thought that any empty table is a sur. A jack's sweep is not."),
    "sur#jack-sweep",
)
LEFTOVER = Slip(
    "leftover",
    gettext_lazy("Overlooking a card left on the table"),
    gettext_lazy("You probably overlooked what stays. One card left, of any rank, spoils a sur."),
    "sur#leftover",
)
FINAL_SWEEP = Slip(
    "final-sweep",
    gettext_lazy("Calling the final sweep a sur"),
    gettext_lazy("You probably counted the final sweep. It empties the table but is no sur."),
    "sur#final-sweep",
)
JACK_SUR_AS_FIVE = Slip(
    "jack-sur-five",
    gettext_lazy("Scoring a jack sur as 5"),
    gettext_lazy("You probably took it for a plain sur. A jack sur is worth twice as much."),
    "sur#jack-sur",
)
JACK_SUR_AS_FIFTEEN = Slip(
    "jack-sur-fifteen",
    gettext_lazy("Scoring a jack sur as 15"),
    gettext_lazy("You probably added a plain sur on top. The 10 comes instead of the 5."),
    "sur#jack-sur",
)
ROYAL_SUR = Slip(
    "royal-sur",
    gettext_lazy("Doubting a queen's or king's sur"),
    gettext_lazy("You probably thought that only number cards make surs. Queens and kings do too."),
    "sur#royals",
)
OTHER_RULES = Slip(
    "other-rules",
    gettext_lazy("Claiming a sur that these rules do not count"),
    gettext_lazy("You probably went by the basic rules. At this table they differ."),
    "home-rules#last-deal",
)


@dataclass(frozen=True)
class Sur(Kind[int]):
    slug = "sur"
    title = gettext_lazy("Is it a sur?")
    summary = gettext_lazy("Say how many sur points a move earns.")
    how_to = gettext_lazy("Tap one of the answers.")
    taught_at = "sur#what"
    emblem = "JH JS"
    slips = (
        JACK_SWEEP,
        LEFTOVER,
        FINAL_SWEEP,
        JACK_SUR_AS_FIVE,
        JACK_SUR_AS_FIFTEEN,
        ROYAL_SUR,
        OTHER_RULES,
    )
    plain_share = 3
    follows_switches = True

    table: Row
    card: Card
    last_deal: bool = False
    last_move: bool = False
    #: Whether what the card takes is shown, or left to be worked out.
    marked: bool = True
    score_before: int = 0

    @classmethod
    def slips_under(cls, rules: Rules) -> tuple[Slip, ...]:
        absent = [] if rules.jack_sur else [JACK_SUR_AS_FIVE, JACK_SUR_AS_FIFTEEN]
        if rules.jack_sur and rules.last_deal_sur and not rules.sur_limit:
            absent.append(OTHER_RULES)
        return tuple(slip for slip in cls.slips if slip not in absent)

    @classmethod
    def propose(cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules) -> Self:
        card, table = _clearing(rng, rng.choice(SET_SIZES[difficulty]), aim)
        if aim in (LEFTOVER, FINAL_SWEEP):
            spare = NUMBERS if aim == FINAL_SWEEP else ROYALS if card.rank == JACK else ALL_CARDS
            table += draw(rng, spare, rng.randint(1, 2), [card, *table])
        # Other questions fall on the last move too, or its mention would give the answer away.
        last_move = aim == FINAL_SWEEP or (aim != LEFTOVER and rng.random() < 0.15)
        last_deal = last_move or rng.random() < (0.5 if aim == OTHER_RULES else 0.1)
        score_before = rng.choice((0, 18, 37, 49, 50, 56)) if rules.sur_limit else 0
        marked = difficulty is Difficulty.EASY
        table = shuffled(rng, table)
        return cls(table, card, last_deal, last_move, marked, score_before, rules=rules)

    def suits(self, aim: Slip | None) -> bool:
        # A question with no trap is a plain sur, or "no sur" would be a good guess.
        return super().suits(aim) and (aim is not None or self.solution() == SUR)

    @property
    def denied(self) -> Denial | None:
        table, before = Cards.of(self.table), self.score_before
        return denial(self.move, table, self.rules, last_deal=self.last_deal, score_before=before)

    @property
    def move(self) -> Move:
        return legal_moves([self.card], Cards.of(self.table))[0]

    @property
    def left(self) -> Cards:
        return Cards.of(self.table) - self.move.taken

    @property
    def gist(self) -> Hashable:
        return self.main_slip, self.denied, self.last_deal

    @property
    def passage(self) -> str:
        return (self.main_slip or self).taught_at

    def flaw(self) -> str | None:
        moves = legal_moves([self.card], Cards.of(self.table))
        if len(moves) != 1 or not moves[0].taken:
            return "the card must have exactly one capture"
        if self.last_move and not self.last_deal:
            return "the last move is in the last deal"
        if self.last_move and self.left & ROYALS:
            return "queens and kings leave in pairs, so none is left alone at the end"
        return table_flaw(self.table, self.card)

    def exposes(self) -> set[Slip]:
        return {slip for option in OPTIONS for slip in self._slips(option)}

    def prompt(self) -> str:
        return say(_("You play {card}. How many sur points does it earn?"), card=self.card)

    def hints(self) -> tuple[str, str]:
        look = _("{card} takes {taken}. Is anything left, and what kind of card did the taking?")
        caution = _("Under these rules, not every sur counts.")
        return (
            _("A sur needs an empty table after the move itself. Jacks have rules of their own."),
            paragraph(
                say(look, card=self.card, taken=self.move.taken),
                caution if OTHER_RULES in self.slips_under(self.rules) else None,
            ),
        )

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.table}

    def read(self, typed: Typed) -> int:
        return picked_option(typed, OPTIONS)

    def check(self, answer: int) -> Verdict:
        return Verdict(answer == self.solution(), slips=self._slips(answer))

    def solution(self) -> int:
        return 0 if self.denied else sur_earned(self.move, Cards.of(self.table))

    def explain(self, answer: int) -> str:
        swept = _("What is left then goes to you as the last to capture, but that is never a sur.")
        return paragraph(
            why_legal(self.move),
            why_sur(self.move, Cards.of(self.table), answer, self.denied),
            swept if self.last_move and self.left else None,
        )

    def picture(self, typed: Typed, shown: int | None, given: int | None) -> Picture:
        taken = self.move.taken if self.marked or shown is not None else NO_CARDS
        return Picture(table=self.table, played=self.card, taken=taken)

    def facts(self, typed: Typed, shown: int | None, given: int | None) -> dict[str, object]:
        return {"options": OPTIONS}

    def _slips(self, answer: int) -> tuple[Slip, ...]:
        earned = self.solution()
        if answer == earned:
            return ()
        by_jack, left = self.card.rank == JACK, bool(self.left)
        claimed = answer == SUR or (by_jack and answer == JACK_SUR)
        fits = {
            JACK_SWEEP: claimed and by_jack and not left and not is_lone_jack(self.move.taken),
            LEFTOVER: claimed and left and not self.last_move,
            FINAL_SWEEP: claimed and left and self.last_move,
            JACK_SUR_AS_FIVE: earned == JACK_SUR and answer == SUR,
            JACK_SUR_AS_FIFTEEN: earned == JACK_SUR and answer == SUR + JACK_SUR,
            ROYAL_SUR: earned == SUR and answer == 0 and self.card in ROYALS,
            OTHER_RULES: bool(self.denied) and answer == sur_earned(self.move, self.move.taken),
        }
        return sole(slip for slip, fit in fits.items() if fit)


def _clearing(rng: Random, size: int, aim: Slip | None) -> tuple[Card, Row]:
    """A card, and a table that it takes whole."""
    if aim == JACK_SWEEP:
        (card,) = draw(rng, JACKS)
        return card, draw(rng, NUMBERS, size) + draw(rng, JACKS, rng.randint(0, 1), [card])
    if aim in (JACK_SUR_AS_FIVE, JACK_SUR_AS_FIFTEEN):
        among = JACKS
    elif aim == ROYAL_SUR:
        among = ROYALS
    else:
        among = ALL_CARDS if aim in (LEFTOVER, OTHER_RULES) else NUMBERS
    (card,) = draw(rng, among)
    if card.is_number:
        return card, set_totalling(rng, ELEVEN - card.rank, size, [card])
    return card, draw(rng, OF_RANK[card.rank], 1, [card])
