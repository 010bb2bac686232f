"""The log of answers as facts. Each source exports and reads its own rows."""

from typing import Any, TypeVar

from game.serving.batches import Steps, deleting
from game.serving.facts import RowFacts
from tutorial.questions.models import Attempt

A = TypeVar("A", bound=Attempt)


class Attempts(RowFacts[A]):
    """A question that was met in two places counts once, at its best."""

    key = "question_id"

    def outranks(self, fact: A, twin: A) -> bool:
        return self.worth(fact) > self.worth(twin)

    def worth(self, attempt: A) -> tuple[Any, ...]:
        is_answered, second_try = attempt.answered_at is not None, attempt.second_try or {}
        first = attempt.points, is_answered, not attempt.is_repeat, attempt.hints
        return *first, attempt.sittings, second_try.get("right") is not None


def erase(learner: int) -> Steps:
    return deleting(Attempt.objects.filter(learner=learner))
