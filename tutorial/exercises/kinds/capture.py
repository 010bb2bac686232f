from collections.abc import Hashable
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.drawing.pictures import Picture
from game.rules.cards import (
    ACE,
    ACES,
    ALL_CARDS,
    FACES,
    JACK,
    JACKS,
    NO_CARDS,
    NUMBERS,
    OF_RANK,
    ROYALS,
    Card,
    Cards,
)
from game.rules.moves import ELEVEN, Move, captures, face_value, refusal, sets_totalling
from game.rules.ruleset import Rules
from game.wording.moves import other_captures, why_legal, why_refused
from game.wording.names import rank_name
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.generators.tables import (
    SET_SIZES,
    TABLE_SIZES,
    draw,
    padded,
    set_totalling,
)
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.kinds.pips import pips_of_card
from tutorial.questions.task import (
    Row,
    Slip,
    Typed,
    Unreadable,
    Verdict,
    picked_cards,
    picking_cards,
    sole,
    table_flaw,
)

NOTHING = "nothing"

OWN_CARD = Slip(
    "own-card",
    gettext_lazy("Leaving your own card out of the sum"),
    gettext_lazy("You probably made 11 from the table alone. Your own card is part of the sum."),
    "making-eleven#own-card",
)
NEAR_SUM = Slip(
    "near-sum",
    gettext_lazy("Taking 10 or 12 for 11"),
    gettext_lazy("You were probably one off in adding up. Neither 10 nor 12 will do."),
    "making-eleven#exactly",
)
FACE_IN_SUM = Slip(
    "face-in-sum",
    gettext_lazy("Counting a face card in a sum"),
    gettext_lazy("You probably gave a face card a number. In this game it has none."),
    "making-eleven#no-faces",
)
SUITS = Slip(
    "suits-must-match",
    gettext_lazy("Thinking that suits must match"),
    gettext_lazy("Perhaps you looked for cards of one suit. Suits play no part in a sum."),
    "common-mistakes#suits",
)
JACK_TAKES_ROYALS = Slip(
    "jack-takes-royals",
    gettext_lazy("Taking a queen or king with a jack"),
    gettext_lazy("You probably thought that a jack takes everything. Queens and kings stay."),
    "jack-queen-king#jack",
)
JACK_LEAVES = Slip(
    "jack-leaves",
    gettext_lazy("Leaving number cards behind a jack"),
    gettext_lazy("You probably thought that a jack takes only some cards. It needs no sum."),
    "jack-queen-king#jack",
)
TWO_KINGS = Slip(
    "two-kings",
    gettext_lazy("Taking two kings or queens at once"),
    gettext_lazy("You probably thought that it takes all of its rank. It takes only one."),
    "jack-queen-king#one-of-several",
)
TWO_SETS = Slip(
    "two-sets",
    gettext_lazy("Taking two sets at once"),
    gettext_lazy("You probably took every set that makes 11. A move takes only one of them."),
    "making-eleven#choosing",
)


@dataclass(frozen=True)
class Capture(Kind[Cards]):
    slug = "capture"
    title = gettext_lazy("What does it take?")
    summary = gettext_lazy("One card and a table: pick what the card takes.")
    how_to = gettext_lazy("Tap the table cards that it takes, then press the button.")
    taught_at = "making-eleven#own-card"
    emblem = "5S 2H 4D"
    slips = (
        OWN_CARD,
        NEAR_SUM,
        FACE_IN_SUM,
        SUITS,
        JACK_TAKES_ROYALS,
        JACK_LEAVES,
        TWO_KINGS,
        TWO_SETS,
    )
    plain_share = 3
    names_rules = False

    table: Row
    card: Card

    @classmethod
    def propose(cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules) -> Self:
        card, core = _core(rng, rng.choice(SET_SIZES[difficulty]), aim)
        size = rng.choice(TABLE_SIZES[difficulty])
        if cls(core, card).suits(aim):
            core = padded(rng, core, size, lambda table: cls(table, card).suits(aim))
        return cls(core, card, rules=rules)

    @property
    def sets(self) -> list[Cards]:
        return captures(self.card, Cards.of(self.table))

    @property
    def gist(self) -> Hashable:
        return self.card.is_number, self.card in JACKS, self.card in ACES, min(len(self.sets), 2)

    @property
    def passage(self) -> str:
        if self.card.is_number:
            return self.taught_at if self.sets else NEAR_SUM.taught_at
        return JACK_LEAVES.taught_at if self.card in JACKS else "jack-queen-king#royals"

    def flaw(self) -> str | None:
        return table_flaw(self.table, self.card)

    def exposes(self) -> set[Slip]:
        table = Cards.of(self.table)
        legal = self.sets
        tempting = [NO_CARDS, *(one | other for one in legal for other in legal if not one & other)]
        if self.card.rank == JACK:
            tempting += [table, table & JACKS]
        elif self.card.is_number:
            tempting += sets_totalling(ELEVEN, table)
            if not legal:
                rest = ELEVEN - self.card.rank
                tempting += sets_totalling(rest - 1, table) + sets_totalling(rest + 1, table)
                tempting += [table & FACES] if self.card.rank == ACE else []
        wrong = (taken for taken in tempting if refusal(Move(self.card, taken), table))
        slips = {slip for taken in wrong for slip in self._slips(taken, legal)}
        return slips | {SUITS} if self._only_takes_across_suits(legal) else slips

    def prompt(self) -> str:
        return say(_("You play {card}. What does it take?"), card=self.card)

    def hints(self) -> tuple[str, str]:
        rule = _(
            "A number card takes cards that make 11 with it; a jack takes number cards and "
            "jacks; a queen or king takes one of its own rank."
        )
        if self.card.is_number:
            rule = pips_of_card(self.card)
            look = _("Is there a number card, or a few together, that make {rest}?")
        elif self.card.rank == JACK:
            look = _("Set the queens and kings aside and see what is left.")
        else:
            look = _("Look only for another {rank}.")
        return rule, say(look, rest=ELEVEN - self.card.rank, rank=rank_name(self.card.rank))

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.table}

    def read(self, typed: Typed) -> Cards:
        if not typed:
            raise Unreadable(_("Tap the cards that it takes, or choose “It takes nothing”."))
        picked = picked_cards([each for each in typed if each != NOTHING], self.table)
        return NO_CARDS if NOTHING in typed else picked

    def check(self, answer: Cards) -> Verdict:
        move, table = Move(self.card, answer), Cards.of(self.table)
        if reason := refusal(move, table):
            return Verdict(False, why_refused(reason, move), self._slips(answer, self.sets))
        return Verdict(True)

    def solution(self) -> Cards:
        return next(iter(self.sets), NO_CARDS)

    def explain(self, answer: Cards) -> str:
        move = Move(self.card, answer)
        return paragraph(why_legal(move), other_captures(move, Cards.of(self.table)))

    def picture(self, typed: Typed, shown: Cards | None, given: Cards | None) -> Picture:
        if shown is None:
            return Picture(table=self.table, played=self.card, picking=picking_cards(typed))
        wrong = given - shown if given else NO_CARDS
        return Picture(table=self.table, played=self.card, taken=shown, wrong=wrong)

    def _only_takes_across_suits(self, legal: list[Cards]) -> bool:
        mixed = [any(each.suit != self.card.suit for each in taken) for taken in legal]
        return self.card.is_number and bool(mixed) and all(mixed)

    def _slips(self, taken: Cards, legal: list[Cards]) -> tuple[Slip, ...]:
        """What would lead to the refused pick `taken`."""
        card = self.card
        if card.rank == JACK:
            left = (Cards.of(self.table) & NUMBERS) - taken
            fits = {JACK_TAKES_ROYALS: bool(taken & ROYALS), JACK_LEAVES: bool(left)}
        elif not card.is_number:
            fits = {TWO_KINGS: len(taken) > 1 and taken <= OF_RANK[card.rank]}
        elif not taken:
            # Overlooking gives the same answer as `SUITS`: see `progress.suit_matching`.
            fits = {}
        elif taken & FACES:
            fits = {FACE_IN_SUM: True}
        else:
            fits = {
                OWN_CARD: face_value(taken) == ELEVEN,
                NEAR_SUM: abs(face_value(taken) + card.rank - ELEVEN) == 1,
                TWO_SETS: _splits_into(taken, legal),
            }
        return sole(slip for slip, fit in fits.items() if fit)


def _splits_into(cards: Cards, sets: list[Cards]) -> bool:
    return not cards or any(each <= cards and _splits_into(cards - each, sets) for each in sets)


def _core(rng: Random, size: int, aim: Slip | None) -> tuple[Card, Row]:
    """The card to play and the few table cards that the question turns on."""
    if aim in (JACK_TAKES_ROYALS, JACK_LEAVES):
        (card,) = draw(rng, JACKS)
        other_jack = draw(rng, JACKS, rng.randint(0, 1), [card])
        return card, draw(rng, ROYALS) + draw(rng, NUMBERS) + other_jack
    if aim == TWO_KINGS:
        (card,) = draw(rng, ROYALS)
        return card, draw(rng, OF_RANK[card.rank], 2, [card])
    # Some positions hold two traps, so that the trainer finds a slip in fewer questions.
    is_double = rng.random() < 1 / 3
    if aim == FACE_IN_SUM or (aim == NEAR_SUM and is_double):
        one_short = draw(rng, OF_RANK[ELEVEN - ACE - 1], is_double)
        return draw(rng, ACES)[0], draw(rng, FACES) + one_short
    (card,) = draw(rng, NUMBERS if aim else ALL_CARDS)
    if not card.is_number:
        return card, draw(rng, FACES, 1, [card])
    rest = ELEVEN - card.rank
    if aim in (OWN_CARD, TWO_SETS) and is_double:
        return card, draw(rng, OF_RANK[rest], 2) + draw(rng, OF_RANK[card.rank], 1, [card])
    if aim == OWN_CARD:
        return card, set_totalling(rng, ELEVEN, 2, [card])
    if aim == NEAR_SUM:
        rest = min(max(rest + rng.choice((-1, 1)), 1), ELEVEN - 1)
    first = set_totalling(rng, rest, size, [card])
    second = set_totalling(rng, rest, rng.randint(1, 2), [card, *first]) if aim == TWO_SETS else ()
    return card, first + second
