"""What each lesson's questions ask, as `content/quizzes/plan.toml` lays down."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from game.rules.codes import from_code
from tutorial.exercises.kinds import KINDS, SLIPS
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.lessons.fields import LessonError
from tutorial.lessons.quizzes.written import QUIZZES_DIR, written_on
from tutorial.lessons.tasks import TASKS
from tutorial.questions.position import task_from
from tutorial.questions.task import Task

#: How many positions are looked through for one that exposes several slips at once.
MOST_LOOKS = 1000


@dataclass(frozen=True)
class Recipe:
    """One of a lesson's questions. It names a `kind`, a task to be `like`, or `written` ones."""

    lesson: str
    kind: str = ""
    like: str = ""
    written: Sequence[str] = ()
    level: str = "easy"
    rules: str = "online"
    slips: Sequence[str] = ()
    position: dict[str, Any] | None = None

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty[self.level.upper()]

    def ask(self, seed: str, sitting: int) -> Task[Any]:
        """The same for the same seed and sitting, and another in the next sitting."""
        rng = Random(f"{seed} {sitting}")
        if self.written:
            bank = [each for name in self.written for each in written_on(f"{self.lesson}#{name}")]
            Random(seed).shuffle(bank)
            return bank[sitting % len(bank)].shuffled(rng)
        if self.kind:
            return self._generated(rng)
        sample = task_from(TASKS[self.like], self.position or {}, from_code(self.rules))
        return sample.another(rng) or sample

    def _generated(self, rng: Random) -> Kind[Any]:
        wanted = [SLIPS[slug] for slug in rng.choice(self.slips).split()] if self.slips else []
        aim, rules = next(iter(wanted), None), from_code(self.rules)
        for _look in range(MOST_LOOKS):
            task = KINDS[self.kind].generate(rng, self.difficulty, aim, rules)
            if task.exposes().issuperset(wanted):
                return task
        raise LessonError(f"{self.lesson}: no {self.level} {self.kind} exposes {self.slips}")


@cache
def recipes() -> dict[str, list[Recipe]]:
    plan = tomllib.loads((QUIZZES_DIR / "plan.toml").read_text(encoding="utf-8-sig"))
    return {lesson: [Recipe(lesson, **each) for each in three] for lesson, three in plan.items()}
