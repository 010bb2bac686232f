"""A task as one reader sees it now: unanswered, half answered, or with its verdict."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.http import QueryDict

from tutorial.exercises.task import Draft, Task, Typed, Unreadable, Verdict

MOST_VALUES, LONGEST_VALUE = 40, 150


def typed_answer(data: QueryDict) -> list[str]:
    """Every field whose name starts with "answer", cut to a size that no real answer reaches."""
    values = (v for name, each in data.lists() if name.startswith("answer") for v in each)
    return [value[:LONGEST_VALUE] for value in values][:MOST_VALUES]


@dataclass(frozen=True)
class Sheet:
    task: Task[Any]
    typed: Typed = ()
    #: What is wanted, when `typed` was no answer.
    error: str = ""
    verdict: Verdict | None = None
    given: Any = None

    @classmethod
    def filled_in(cls, task: Task[Any], typed: Typed) -> Self:
        try:
            given = task.read(typed)
        except Draft as draft:
            return cls(task, draft.typed)
        except Unreadable as unreadable:
            return cls(task, typed, unreadable.args[0])
        return cls(task, typed, verdict=task.check(given), given=given)

    @classmethod
    def revealed(cls, task: Task[Any]) -> Self:
        return cls(task, verdict=Verdict(False))

    @cached_property
    def shown(self) -> Any:
        """The right answer to draw: the reader's own if it was right, and none before it is due."""
        if self.verdict is None:
            return None
        return self.given if self.verdict.right else self.task.solution()

    @property
    def explanation(self) -> str:
        return self.task.explain(self.shown) if self.verdict else ""

    @cached_property
    def picture(self) -> dict[str, object]:
        return self.task.picture(self.typed, self.shown, self.given)
