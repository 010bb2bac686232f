"""Things to try that only lessons ask. Every exercise kind can be asked as well."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.drawing.pictures import Picture
from game.rules.cards import (
    ACES,
    ALL_CARDS,
    FACES,
    JACKS,
    NO_CARDS,
    NUMBERS,
    OF_RANK,
    RANK_LETTERS,
    Cards,
)
from game.rules.moves import Move, legal_moves, refusal
from game.rules.scoring import POINT_CARDS, card_points
from game.rules.surs import sur_earned
from game.wording.inline_cards import inline_name, suit_sign
from game.wording.moves import explain, why_refused
from game.wording.names import suit_name
from game.wording.numbers import card_count, points
from game.wording.reading.picked_moves import RefusedPick, read_taps
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.generators.tables import draw, shuffled
from tutorial.exercises.kinds.pips import pips_of_card
from tutorial.lessons.prose import SUITS, inline
from tutorial.questions.task import (
    PLAIN_TEMPLATE,
    Row,
    Task,
    Typed,
    Unreadable,
    Verdict,
    picked_cards,
    picked_option,
    picking_a_move,
    table_flaw,
    typed_number,
)


@dataclass(frozen=True)
class LessonTask(Task[Any]):
    @property
    def template(self) -> str:
        return f"lessons/tasks/{self.slug}.html"


@dataclass(frozen=True)
class Find(LessonTask):
    """Picking out cards: a suit, a rank, `numbers`, `faces`, `scoring`, or cards by name."""

    slug = "find"
    how_to = gettext_lazy("Tap the cards, then “Check”.")
    names_rules = False

    cards: Row
    want: str

    def flaw(self) -> str | None:
        return None if self.solution() else "none of the cards is wanted"

    def prompt(self) -> str:
        if self.want in SUITS:
            return say(_("Find all the {suit}."), suit=suit_name(SUITS[self.want]))
        groups = {
            "numbers": _("Find all the number cards."),
            "faces": _("Find all the face cards."),
            "scoring": _("Find all the cards that score by themselves."),
        }
        names = [inline_name(card) for card in self.solution()]
        return groups.get(self.want) or say(_("Find {cards}."), cards=names)

    def hints(self) -> tuple[str, ...]:
        wanted = say(_("Look for {count}."), count=card_count(len(self.solution())))
        if self.want in SUITS:
            return wanted, say(_("Each has this sign: {suit}"), suit=suit_sign(SUITS[self.want]))
        return (wanted, _what_scores()) if self.want == "scoring" else (wanted,)

    def another(self, rng: Random) -> Self | None:
        if self.want in SUITS:
            want = rng.choice([suit for suit in SUITS if suit != self.want])
        elif self.want in ("numbers", "faces", "scoring", *RANK_LETTERS):
            want = self.want
        elif len(self.solution()) == 1:
            cards = draw(rng, FACES | ACES, len(self.cards), self.solution())
            return replace(self, cards=cards, want=str(rng.choice(cards)))
        else:
            return None
        wanted = replace(self, cards=tuple(ALL_CARDS), want=want).solution()
        some = draw(rng, wanted, rng.randint(2, 3))
        others = draw(rng, ALL_CARDS - wanted, max(len(self.cards) - len(some), 2))
        return replace(self, cards=shuffled(rng, some + others), want=want)

    def read(self, typed: Typed) -> Cards:
        if not typed:
            raise Unreadable(_("Tap at least one card."))
        return picked_cards(typed, self.cards)

    def check(self, answer: Cards) -> Verdict:
        if extra := answer - self.solution():
            names = [inline_name(card) for card in extra]
            return Verdict(False, say(_("You picked {cards}, not asked for here."), cards=names))
        if missed := self.solution() - answer:
            return Verdict(False, say(_("You missed {cards}."), cards=missed))
        return Verdict(True)

    def solution(self) -> Cards:
        shown = Cards.of(self.cards)
        if self.want in SUITS:
            return Cards.of(card for card in shown if card.suit is SUITS[self.want])
        if self.want == "scoring":
            return Cards.of(card for card in shown if card_points(Cards.of([card])))
        groups = {"numbers": NUMBERS, "faces": FACES}
        groups |= dict(zip(RANK_LETTERS, OF_RANK.values(), strict=True))
        return shown & (groups.get(self.want) or Cards.parse(self.want))

    def explain(self, answer: Cards) -> str:
        return say("{names}.", names=[inline_name(card) for card in answer])

    def facts(self, typed: Typed, shown: Cards | None, given: Cards | None) -> dict[str, object]:
        return {"mispicked": given - shown if given and shown else None}


@dataclass(frozen=True)
class Points(LessonTask):
    """What a few cards score by themselves."""

    slug = "points"
    how_to = gettext_lazy("Type the number, then tap “Check”.")
    names_rules = False

    cards: Row

    def flaw(self) -> str | None:
        return None if self.cards else "there are no cards"

    def prompt(self) -> str:
        return say(_("How many points are these cards worth? Do not count the clubs bonus."))

    def hints(self) -> tuple[str, ...]:
        return (_what_scores(),)

    def another(self, rng: Random) -> Self:
        """A card that scores more than one stays, since it is the point."""
        kept = draw(rng, Cards.of(self.cards) & (POINT_CARDS - ACES - JACKS))
        while True:
            among = ACES | JACKS | Cards.of(draw(rng, ALL_CARDS, 8))
            cards = shuffled(
                rng, kept + draw(rng, among, max(len(self.cards) - len(kept), 2), kept)
            )
            if (other := replace(self, cards=cards)).solution() != self.solution():
                return other

    def read(self, typed: Typed) -> int:
        return typed_number(typed)

    def check(self, answer: int) -> Verdict:
        return Verdict(answer == self.solution())

    def solution(self) -> int:
        return card_points(Cards.of(self.cards))

    def explain(self, answer: int) -> str:
        worth = {card: card_points(Cards.of([card])) for card in self.cards}
        each = [say("{card} {points}", card=c, points=points(n)) for c, n in worth.items() if n]
        return paragraph(
            say("{each}.", each=each) if each else None,
            _("The other cards score nothing.") if each and not all(worth.values()) else None,
            say(_("In all: {sum}."), sum=points(answer)),
        )


@dataclass(frozen=True)
class MultipleChoice(LessonTask):
    """A question of fact. An option is `text | reason`, and a star marks the right one."""

    slug = "choice"
    how_to = gettext_lazy("Tap one of the answers.")
    # Its writer names them in the question.
    names_rules = False

    option: tuple[str, ...]

    def flaw(self) -> str | None:
        if sum(option.startswith("*") for option in self.option) != 1:
            return "exactly one option needs a star"
        if not all(self._part(number, 0) and self._part(number, 2) for number in self._numbers):
            return "each option needs 'text | reason'"
        return None

    def prompt(self) -> str:
        return say(_("Choose one of the answers."))

    def hints_after(self, wrong: int) -> tuple[str, ...]:
        return (self._part(wrong, 2),)

    def read(self, typed: Typed) -> int:
        return picked_option(typed, self._numbers)

    def check(self, answer: int) -> Verdict:
        right = answer == self.solution()
        return Verdict(right, "" if right else self._part(answer, 2))

    def solution(self) -> int:
        return next(number for number in self._numbers if self.option[number].startswith("*"))

    def explain(self, answer: int) -> str:
        return self._part(answer, 2)

    def facts(self, typed: Typed, shown: int | None, given: int | None) -> dict[str, object]:
        return {"options": [self._part(number, 0) for number in self._numbers]}

    @property
    def _numbers(self) -> range:
        return range(len(self.option))

    def _part(self, number: int, part: int) -> str:
        return inline(self.option[number].removeprefix("*").partition("|")[part].strip())


@dataclass(frozen=True)
class Play(LessonTask):
    """A whole move: any capture, or with `for_points` one that scores the most at once."""

    slug = "play"
    template = PLAIN_TEMPLATE
    shows_a_sum = True
    how_to = gettext_lazy("Tap a card in your hand, then the cards that it takes, then “Check”.")

    table: Row
    hand: Row
    for_points: bool = False

    def flaw(self) -> str | None:
        if not self.hand or not self.solution().taken:
            return "no card captures"
        return table_flaw(self.table, *self.hand)

    def prompt(self) -> str:
        if self.for_points:
            return say(_("Which move scores the most points at once?"))
        return say(_("Pick a card that can capture, and what it takes."))

    def hints_after(self, wrong: Move) -> tuple[str, ...]:
        if refusal(wrong, Cards.of(self.table)):
            counted = (pips_of_card(wrong.card),) if wrong.card.is_number else ()
            return self.check(wrong).fault, *counted
        return self.check(wrong).fault, _what_scores()

    def another(self, rng: Random) -> Self:
        while True:
            table = draw(rng, ALL_CARDS, len(self.table))
            other = replace(self, table=table, hand=draw(rng, ALL_CARDS, len(self.hand), table))
            if not other.flaw() and other != self and other._gist() == self._gist():
                return other

    def read(self, typed: Typed) -> Move:
        """An illegal capture is a wrong answer here, not a slip of the finger."""
        picked = read_taps(typed, Cards.of(self.hand), Cards.of(self.table), complete=False)
        if isinstance(picked, RefusedPick):
            if picked.move is None:
                raise Unreadable(picked.message)
            picked = picked.move
        if not picked.taken:
            raise Unreadable(_("Now tap the table cards that it takes."))
        return picked

    def check(self, answer: Move) -> Verdict:
        if reason := refusal(answer, Cards.of(self.table)):
            return Verdict(False, why_refused(reason, answer))
        if self.for_points and self._worth(answer) < self._worth(self.solution()):
            return Verdict(False, say(_("That is allowed, but another move scores more.")))
        return Verdict(True)

    def solution(self) -> Move:
        moves = legal_moves(self.hand, Cards.of(self.table))
        return max(moves, key=lambda move: (bool(move.taken), self._worth(move)))

    def explain(self, answer: Move) -> str:
        worth = say(_("In all: {sum}."), sum=points(self._worth(answer)))
        told = explain(answer, Cards.of(self.table), self._sur(answer))
        return paragraph(told, worth if self.for_points else None)

    def picture(self, typed: Typed, shown: Move | None, given: Move | None) -> Picture:
        if shown is None:
            return Picture(table=self.table, hand=self.hand, picking=picking_a_move(typed))
        wrong = given.cards - shown.cards if given else NO_CARDS
        return Picture(table=self.table, hand=self.hand, taken=shown.cards, wrong=wrong)

    def _gist(self) -> tuple[bool, ...]:
        best = self.solution()
        captures = [move for move in legal_moves(self.hand, Cards.of(self.table)) if move.taken]
        has_worse = any(self._worth(move) < self._worth(best) for move in captures)
        return best.card.is_number, best.card in JACKS, bool(self._sur(best)), has_worse

    def _sur(self, move: Move) -> int:
        return sur_earned(move, Cards.of(self.table), self.rules)

    def _worth(self, move: Move) -> int:
        return card_points(move.cards) + self._sur(move)


def _what_scores() -> str:
    return _("The 10 of diamonds scores 3, the 2 of clubs 2, and each ace and jack 1.")


TASKS: dict[str, type[Task[Any]]] = {
    task.slug: task for task in (Find, Points, MultipleChoice, Play)
}
TASKS |= KINDS
