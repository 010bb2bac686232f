"""A task that can be generated without end."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from random import Random
from typing import TYPE_CHECKING, ClassVar, Self

from game.rules.codes import unseated
from game.rules.ruleset import ONLINE, Rules
from tutorial.exercises.task import A, Slip, Task

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


#: Kinds from this `order` on practise tactics, not rules.
TACTICS = 100


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


@dataclass(frozen=True)
class Kind(Task[A]):
    #: The kind's place in the curriculum.
    order: ClassVar[int]
    title: ClassVar[StrOrPromise]
    summary: ClassVar[StrOrPromise]
    taught_at: ClassVar[str]
    #: The cards that stand for the kind in a list.
    emblem: ClassVar[str]
    slips: ClassVar[tuple[Slip, ...]]
    #: How many questions aim at no slip, for each one that aims at a given slip.
    plain_share: ClassVar[int] = 1
    #: Whether it is asked under the learner's chosen rules; if not, under `online`.
    follows_switches: ClassVar[bool] = False

    @classmethod
    def generate(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None = None, rules: Rules = ONLINE
    ) -> Self:
        """A legal position on which `aim`, or a slip chosen at random, gives itself away."""
        rules = unseated(rules) if cls.follows_switches else ONLINE
        possible = cls.slips_under(rules)
        if aim not in possible:
            aim = rng.choice([*possible, *[None] * cls.plain_share])
        while True:
            task = cls.propose(rng, difficulty, aim, rules)
            if task and task.suits(aim):
                return task

    def suits(self, aim: Slip | None) -> bool:
        return self.flaw() is None and (aim is None or aim in self.exposes())

    @classmethod
    def slips_under(cls, rules: Rules) -> tuple[Slip, ...]:
        return cls.slips

    @classmethod
    @abstractmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        """A position with a fair chance of suiting `aim`; `generate` asks again if not."""

    @abstractmethod
    def exposes(self) -> set[Slip]:
        """The slips that lead to a wrong answer here, each to one that no other slip gives."""

    @abstractmethod
    def hints(self) -> tuple[str, str]:
        """The rule, which never gives the answer away, then where to look."""
