"""The one loop that takes an answer: judge it, then lock, and store it unless it came before."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from django.http import HttpResponse

from game.serving.locks import writing_for
from game.serving.requests import SiteRequest
from tutorial.questions.models import Attempt
from tutorial.questions.task import Typed, Verdict

A = TypeVar("A", bound=Attempt)
#: What a question makes of a form, for its own page.
Sent = TypeVar("Sent")


@dataclass(frozen=True)
class Entry:
    """What one form adds to an attempt."""

    #: The whole answer so far.
    typed: Typed | None = None
    #: None while the question stays open.
    verdict: Verdict | None = None
    #: A hint names its number, so that a double tap does not reveal two.
    hint: int | None = None
    #: The `Question.stage` that the form showed, if it is good for that one alone.
    stage: int | None = None


class Question(ABC, Generic[A, Sent]):
    has_a_second_try: ClassVar[bool] = False

    @abstractmethod
    def judge(self, request: SiteRequest) -> tuple[Sent, Entry | None]:
        """Reads the form, and says what to store of it. It may search, and writes no attempt."""

    @abstractmethod
    def attempt_of(self, learner: int) -> A:
        """The stored one, or else a new one."""

    def stage(self, attempt: A) -> int:
        """How far an answer that takes several forms has come."""
        return 0

    def missed_before(self, attempt: A) -> Attempt | None:
        """The miss that this question asks again."""
        return None

    @abstractmethod
    def count(self, attempt: A, verdict: Verdict) -> None:
        """Scores a first answer, under the learner's lock. The attempt is saved afterwards."""

    @abstractmethod
    def reply(self, request: SiteRequest, sent: Sent, attempt: A | None) -> HttpResponse:
        """Drawn from what is stored, so that a repeated form gets the same.

        `attempt` is None if the form had nothing to store.
        """


def take_answer(request: SiteRequest, question: Question[Any, Any]) -> HttpResponse:
    sent, entry = question.judge(request)
    attempt = record(request.ensure_learner(), question, entry) if entry else None
    return question.reply(request, sent, attempt)


def record(learner: int, question: Question[A, Any], entry: Entry) -> A:
    """Gives the attempt as it stands afterwards, whether the entry counted or came too late."""
    with writing_for(learner):
        attempt = question.attempt_of(learner)
        is_current = entry.stage in (None, question.stage(attempt))
        if not is_current or entry.hint not in (None, attempt.hints + 1):
            return attempt
        if attempt.answered_at is None:
            _enter(attempt, question, entry)
            attempt.save()
        elif question.has_a_second_try and _may_try_again(attempt):
            right = entry.verdict.right if entry.verdict else None
            attempt.second_try = {"typed": entry.typed, "right": right}
            attempt.save()
    return attempt


def _enter(attempt: A, question: Question[A, Any], entry: Entry) -> None:
    attempt.hints = entry.hint or attempt.hints
    if entry.typed is not None:
        attempt.answer = list(entry.typed)
    if entry.verdict:
        attempt.close(right=entry.verdict.right)
        if missed := question.missed_before(attempt):
            attempt.is_repeat = True
            missed.reschedule(solved=attempt.is_solved)
        question.count(attempt, entry.verdict)


def _may_try_again(attempt: Attempt) -> bool:
    return not attempt.right and (attempt.second_try or {}).get("right") is None
