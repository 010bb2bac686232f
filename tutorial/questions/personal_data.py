"""The log of answers as facts. Each source exports and reads its own rows."""

from typing import Any, TypeVar, cast

from django.db.models import QuerySet

from game.serving.batches import Steps, deleting
from game.serving.facts import RowFacts
from tutorial.questions.models import Attempt, AttemptQuerySet

A = TypeVar("A", bound=Attempt)


class Attempts(RowFacts[A]):
    """A question that was met in two places counts once, at its best."""

    key = "question_id"

    def __init__(self, model: type[A]) -> None:
        self.model = model

    def rows_of(self, learner: int) -> QuerySet[A]:
        """Only those of the model's own sources, and without what no comparison reads."""
        own = cast("AttemptQuerySet[A]", self.model._default_manager).of(learner)
        return own.defer("question_data", "exposed", "slips")

    def outranks(self, fact: A, twin: A) -> bool:
        return self.worth(fact) > self.worth(twin)

    def worth(self, attempt: A) -> tuple[Any, ...]:
        is_answered, second_try = attempt.answered_at is not None, attempt.second_try or {}
        first = attempt.points, is_answered, not attempt.is_repeat, attempt.hints
        return *first, attempt.sittings, second_try.get("right") is not None


def erase(learner: int) -> Steps:
    return deleting(Attempt.objects.filter(learner=learner))
