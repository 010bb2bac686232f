"""A task that can be generated without end."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from game.rules.codes import unseated
from game.rules.ruleset import ONLINE, Rules
from tutorial.questions.task import A, Slip, Task

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

#: How many positions `another` looks through for one with the same gist.
MOST_LOOKS = 200


class Difficulty(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


@dataclass(frozen=True)
class Kind(Task[A]):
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
        aims = cls.aims(difficulty, rules)
        if aim is None or aim not in aims:
            aim = rng.choice(aims)
        while True:
            task = cls.propose(rng, difficulty, aim, rules)
            if task and task.suits(aim):
                return task

    @classmethod
    def aims(cls, difficulty: Difficulty, rules: Rules) -> list[Slip | None]:
        """What a question may aim at, each as often as it should be drawn."""
        return [*cls.slips_under(rules), *[None] * cls.plain_share]

    def another(self, rng: Random) -> Self:
        looks = (
            self.generate(rng, self.level, self.main_slip, self.rules) for _ in range(MOST_LOOKS)
        )
        for other in looks:
            if other != self and other.gist == self.gist:
                break
        return other

    @property
    def main_slip(self) -> Slip | None:
        exposed = self.exposes()
        return next((slip for slip in self.slips if slip in exposed), None)

    @property
    def gist(self) -> Hashable:
        """What two positions on the same point have in common, besides their main slip."""
        return None

    @property
    def level(self) -> Difficulty:
        """The difficulty at which positions with this gist are made."""
        return Difficulty.EASY

    @property
    def passage(self) -> str:
        """The "lesson#anchor" that teaches what this position asks."""
        return self.taught_at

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
    def hints(self) -> tuple[str, str]: ...

    @abstractmethod
    def outline(self) -> dict[str, object]:
        """Labelled cards or counts that, with the prompt, tell it from others in a list."""


AnyKind = type[Kind[Any]]
