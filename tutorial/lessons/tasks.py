"""Things to try that only lessons ask. Every exercise kind can be asked as well."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from game.language.moves import explain, why_refused
from game.language.names import card_name
from game.language.numbers import points
from game.language.sentences import paragraph, say
from game.rules.cards import FACES, NUMBERS, OF_RANK, RANK_LETTERS, Cards
from game.rules.moves import Move, legal_moves, refusal
from game.rules.scoring import card_points
from game.rules.surs import sur_earned
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.task import (
    Row,
    Task,
    Typed,
    Unreadable,
    Verdict,
    picked_cards,
    picked_option,
    table_flaw,
    typed_number,
)
from tutorial.lessons.prose import SUITS, inline


@dataclass(frozen=True)
class LessonTask(Task[Any]):
    @property
    def template(self) -> str:
        return f"lessons/tasks/{self.slug}.html"


@dataclass(frozen=True)
class Find(LessonTask):
    """Picking out cards: a suit, a rank, `numbers`, `faces`, `scoring`, or cards by name."""

    slug = "find"

    cards: Row
    want: str

    def flaw(self) -> str | None:
        return None if self.solution() else "none of the cards is wanted"

    def prompt(self) -> str:
        return say(_("Find {cards}."), cards=[card_name(card) for card in self.solution()])

    def read(self, typed: Typed) -> Cards:
        if not typed:
            raise Unreadable(_("Tap at least one card."))
        return picked_cards(typed, self.cards)

    def check(self, answer: Cards) -> Verdict:
        if extra := answer - self.solution():
            names = [card_name(card) for card in extra]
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
        return say("{names}.", names=[card_name(card) for card in answer])

    def picture(self, typed: Typed, shown: Cards | None, given: Cards | None) -> dict[str, object]:
        return {"mispicked": given - shown if given and shown else None}


@dataclass(frozen=True)
class Points(LessonTask):
    """What a few cards score by themselves."""

    slug = "points"

    cards: Row

    def flaw(self) -> str | None:
        return None if self.cards else "there are no cards"

    def prompt(self) -> str:
        return say(_("Leaving the clubs bonus aside, how many points are these cards worth?"))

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
class Choice(LessonTask):
    """A question of fact. An option is `text | reason`, and a star marks the right one."""

    slug = "choice"

    option: tuple[str, ...]

    def flaw(self) -> str | None:
        if sum(option.startswith("*") for option in self.option) != 1:
            return "exactly one option needs a star"
        if not all(self._part(number, 0) and self._part(number, 2) for number in self._numbers):
            return "each option needs 'text | reason'"
        return None

    def prompt(self) -> str:
        return say(_("Choose one of the answers."))

    def read(self, typed: Typed) -> int:
        return picked_option(typed, self._numbers)

    def check(self, answer: int) -> Verdict:
        right = answer == self.solution()
        return Verdict(right, "" if right else self._part(answer, 2))

    def solution(self) -> int:
        return next(number for number in self._numbers if self.option[number].startswith("*"))

    def explain(self, answer: int) -> str:
        return self._part(answer, 2)

    def picture(self, typed: Typed, shown: int | None, given: int | None) -> dict[str, object]:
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

    def read(self, typed: Typed) -> Move:
        picked = picked_cards(typed, self.table + self.hand)
        own = list(picked & Cards.of(self.hand))
        if len(own) != 1:
            raise Unreadable(_("Pick one card from your hand."))
        if len(picked) == 1:
            raise Unreadable(_("Now tap the table cards that it takes."))
        return Move(own[0], picked & Cards.of(self.table))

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

    def picture(self, typed: Typed, shown: Move | None, given: Move | None) -> dict[str, object]:
        return {"mispicked": given.cards - shown.cards if given and shown else None}

    def _sur(self, move: Move) -> int:
        return sur_earned(move, Cards.of(self.table), self.rules)

    def _worth(self, move: Move) -> int:
        return card_points(move.cards) + self._sur(move)


TASKS: dict[str, type[Task[Any]]] = {task.slug: task for task in (Find, Points, Choice, Play)}
TASKS |= KINDS
