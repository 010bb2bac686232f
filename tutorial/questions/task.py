"""A position with a question about it, and the verdict on an answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, ClassVar, Generic, Self, TypeVar

from django.utils.translation import gettext as _

from game.drawing.pictures import Picking, Picture
from game.rules.cards import Card, Cards
from game.rules.positions import could_lie_together
from game.rules.ruleset import ONLINE, Rules
from game.wording.reading.text import read_number

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

A = TypeVar("A")
Row = tuple[Card, ...]
Counts = tuple[int, ...]
#: The values that an answer's form sent.
Typed = Sequence[str]
#: For a task that needs only its board and the usual button.
PLAIN_TEMPLATE = "exercises/_task.html"


@dataclass(frozen=True)
class Slip:
    """A known misunderstanding, and the paragraph ("lesson#anchor") that clears it up."""

    slug: str
    name: StrOrPromise = field(compare=False)
    thought: StrOrPromise = field(compare=False)
    taught_at: str = field(compare=False)


@dataclass(frozen=True)
class Verdict:
    right: bool
    #: What is wrong with the answer given, as a matter of fact.
    fault: str = ""
    #: What the learner probably thought; empty unless one explanation stands alone.
    slips: tuple[Slip, ...] = ()


def sole(slips: Iterable[Slip]) -> tuple[Slip, ...]:
    found = tuple(slips)
    return found if len(found) == 1 else ()


class Unreadable(Exception):
    """What was sent is no answer yet. The message says what is wanted."""


@dataclass(frozen=True)
class Unfinished:
    """An answer that is built in steps has taken one more, and its form now holds `typed`."""

    typed: Typed


@dataclass(frozen=True)
class Task(ABC, Generic[A]):
    """A subclass's fields are its position; `A` is the type of an answer."""

    slug: ClassVar[str]
    #: What to tap, for someone who meets the task for the first time.
    how_to: ClassVar[StrOrPromise]
    #: What the values that carry an answer's earlier steps start with, if it has steps.
    step_prefix: ClassVar[str] = ""
    #: Whether a switch can change an answer, so that the question must name its rules.
    names_rules: ClassVar[bool] = True
    #: Whether a whole move is picked, and so the board ends in a running sum.
    shows_a_sum: ClassVar[bool] = False
    rules: Rules = field(default=ONLINE, kw_only=True)

    @property
    def template(self) -> str:
        return f"exercises/kinds/{self.slug}.html"

    @abstractmethod
    def flaw(self) -> str | None:
        """Why the rules do not allow this position, for its author."""

    @abstractmethod
    def prompt(self) -> str: ...

    def steps_in(self, typed: Typed) -> list[str]:
        return [each for each in typed if self.step_prefix and each.startswith(self.step_prefix)]

    def after(self, typed: Typed) -> Self:
        """The task that the steps in `typed` lead to. `Unreadable` if they are not its own."""
        return self

    @abstractmethod
    def read(self, typed: Typed) -> A | Unfinished: ...

    @abstractmethod
    def check(self, answer: A) -> Verdict: ...

    @abstractmethod
    def solution(self) -> A:
        """One right answer."""

    @abstractmethod
    def explain(self, answer: A) -> str:
        """Why a right answer is right."""

    def hints(self) -> tuple[str, ...]:
        """The rule, which never gives the answer away, then where to look."""
        return ()

    def hints_after(self, wrong: A) -> tuple[str, ...]:
        """What helps with a second try."""
        return self.hints()

    def another(self, rng: Random) -> Self | None:
        """A different position on the same point, unless only a writer can make one."""
        return None

    def picture(self, typed: Typed, shown: A | None, given: A | None) -> Picture | None:
        """Its board, unless its template draws something else.

        `shown` is the right answer, once it is due. Until then the cards can be picked.
        """
        return None

    def facts(self, typed: Typed, shown: A | None, given: A | None) -> dict[str, object]:
        """Whatever more the template needs."""
        return {}


def picking_cards(typed: Typed) -> Picking:
    return Picking(typed, hand=None, table="answer")


def picking_a_card(typed: Typed) -> Picking:
    return Picking(typed, hand="answer", table=None)


def picking_a_move(typed: Typed) -> Picking:
    return Picking(typed, hand="answer-card", table="answer")


def table_flaw(table: Row, *others: Card) -> str | None:
    if len({*table, *others}) != len(table) + len(others):
        return "a card appears twice"
    if not could_lie_together(Cards.of(table)):
        return "play cannot reach this table"
    return None


def picked_cards(typed: Typed, offered: Iterable[Card]) -> Cards:
    by_name = {str(card): card for card in offered}
    if not set(typed) <= by_name.keys():
        raise Unreadable(_("Pick only from the cards that are shown."))
    return Cards.of(by_name[name] for name in typed)


def picked_card(typed: Typed, hand: Iterable[Card]) -> Card:
    picked = list(picked_cards(typed, hand))
    if len(picked) != 1:
        raise Unreadable(_("Pick one card from your hand."))
    return picked[0]


def picked_option(typed: Typed, options: Iterable[int]) -> int:
    number = read_number(typed[0]) if len(typed) == 1 else None
    if number is None or number not in options:
        raise Unreadable(_("Choose one of the answers."))
    return number


def typed_number(typed: Typed) -> int:
    number = read_number(typed[0]) if len(typed) == 1 else None
    if number is None:
        raise Unreadable(_("Type the points as a whole number, in Persian or Latin digits."))
    return number
