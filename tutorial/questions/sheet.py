"""A task's form as one reader sees it now: unanswered, half answered, or with its verdict."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from django.http import QueryDict
from django.utils.http import urlencode

from game.drawing.pictures import Picture
from tutorial.questions.task import Task, Typed, Unfinished, Unreadable, Verdict

MOST_VALUES, LONGEST_VALUE = 40, 150


def typed_answer(data: QueryDict) -> list[str]:
    """Every field whose name starts with "answer", cut to a size that no real answer reaches."""
    values = (v for name, each in data.lists() if name.startswith("answer") for v in each)
    return [value[:LONGEST_VALUE] for value in values][:MOST_VALUES]


@dataclass(frozen=True)
class Sheet:
    #: The task as it stands on screen, after any steps in `typed`.
    task: Task[Any]
    typed: Typed = ()
    #: What is wanted, when `typed` was no answer.
    error: str = ""
    verdict: Verdict | None = None
    given: Any = None
    #: The hints that stand in for the verdict on a first wrong answer.
    second_try: tuple[str, ...] = ()

    @classmethod
    def resumed(cls, task: Task[Any], typed: Typed) -> Self:
        """With what was entered so far, which is not judged."""
        try:
            return cls(task.after(typed), typed)
        except Unreadable as unreadable:
            return cls(task, error=str(unreadable))

    @classmethod
    def reopened(cls, task: Task[Any], typed: Typed) -> Self:
        """From its `address`. Steps that were made on another task are dropped."""
        return replace(cls.resumed(task, task.steps_in(typed)), error="")

    @classmethod
    def filled_in(cls, task: Task[Any], typed: Typed) -> Self:
        sheet = cls.resumed(task, typed)
        if sheet.error:
            return sheet
        try:
            given = sheet.task.read(typed)
        except Unreadable as unreadable:
            return replace(sheet, error=str(unreadable))
        if isinstance(given, Unfinished):
            return cls.resumed(task, given.typed)
        return replace(sheet, verdict=sheet.task.check(given), given=given)

    def with_second_try(self) -> Self:
        """A wrong answer gets hints, and the question stays open."""
        if self.verdict is None or self.verdict.right:
            return self
        return replace(self, verdict=None, given=None, second_try=self.task.hints_after(self.given))

    def revealed(self) -> Self:
        """With the answer shown, though none was given."""
        return replace(self, error="", verdict=Verdict(False), given=None)

    def address(self, link: str) -> str:
        """`link` with the steps that no stored answer holds, so that a reload comes back here."""
        steps = self.task.steps_in(self.typed) if self.given is None else []
        return f"{link}?{urlencode({'answer': steps}, doseq=True)}" if steps else link

    def contradicts(self, stored: "Sheet") -> bool:
        """Whether this is an answer, and another one than that which stands."""
        return self.given is not None and (self.task, self.given) != (stored.task, stored.given)

    @property
    def is_blank(self) -> bool:
        return not (self.typed or self.error or self.verdict or self.second_try)

    def hints(self, count: int) -> tuple[str, ...]:
        return self.task.hints()[:count] if count and not self.verdict else ()

    @cached_property
    def shown(self) -> Any:
        """The right answer to draw: the reader's own if it was right, and none before it is due."""
        if self.verdict is None:
            return None
        return self.given if self.verdict.right else self.task.solution()

    @property
    def explanation(self) -> str:
        return self.task.explain(self.shown) if self.verdict else ""

    @property
    def picture(self) -> Picture | None:
        return self.task.picture(self.typed, self.shown, self.given)

    @property
    def facts(self) -> dict[str, object]:
        return self.task.facts(self.typed, self.shown, self.given)
