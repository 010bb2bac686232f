"""Storing hints and answers, so that each counts once however often it is sent."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from game.web.lookups import row_of
from tutorial.exercises.kind import Difficulty
from tutorial.exercises.models import Attempt, Run, Standing
from tutorial.exercises.question import Question
from tutorial.exercises.task import Typed, Verdict

POINTS = {Difficulty.EASY: 10, Difficulty.MEDIUM: 15, Difficulty.HARD: 20}
#: The rule, where to look, and the answer itself.
HINTS = 3


def standing_of(learner: int | None) -> Standing:
    return (row_of(Standing, learner_id=learner) if learner else None) or Standing()


def attempt_at(learner: int | None, question: Question) -> Attempt | None:
    return row_of(Attempt, learner_id=learner, question_id=question.id) if learner else None


def record_answer(
    learner: int, question: Question, typed: Typed, verdict: Verdict, run: Run | None = None
) -> tuple[Attempt, Standing]:
    """The learner's attempt: this answer, unless they had answered before."""
    exposed = _exposed(question)
    with _locked(learner, question) as (attempt, standing):
        if attempt.answered_at is None:
            attempt.answer, attempt.run = list(typed), run
            _close(attempt, standing, verdict, exposed)
    return attempt, standing


def record_hint(learner: int, question: Question, number: int) -> tuple[Attempt, Standing]:
    """A hint names its number, so that a double tap does not reveal two."""
    with _locked(learner, question) as (attempt, standing):
        if attempt.answered_at is None and number == attempt.hints + 1:
            attempt.hints = number
            if number == HINTS:
                _close(attempt, standing, Verdict(False), _exposed(question))
            else:
                attempt.save()
    return attempt, standing


def rebuild_standing(learner: int) -> None:
    standing = Standing(learner_id=learner)
    answered = Attempt.objects.filter(learner_id=learner, answered_at__isnull=False)
    for attempt in answered.order_by("answered_at").iterator():
        standing.note(attempt)
    standing.save()


def _exposed(question: Question) -> list[str]:
    return sorted(slip.slug for slip in question.task.exposes())


@contextmanager
def _locked(learner: int, question: Question) -> Iterator[tuple[Attempt, Standing]]:
    with transaction.atomic():
        standing = (
            row_of(Standing, lock=True, learner_id=learner)
            or Standing.objects.select_for_update().get_or_create(learner_id=learner)[0]
        )
        attempt = attempt_at(learner, question) or Attempt(
            learner_id=learner,
            question_id=question.id,
            question_data=question.as_data(),
            kind=question.task.slug,
        )
        yield attempt, standing


def _close(attempt: Attempt, standing: Standing, verdict: Verdict, exposed: list[str]) -> None:
    now = timezone.now()
    asked = attempt.question_data
    if asked["repeats"]:
        original = Attempt.objects.filter(learner=attempt.learner_id, question_id=asked["repeats"])
        cleared = verdict.right and not attempt.hints
        # To a friend who opens the link there is no original, and the question is a new one.
        attempt.is_repeat = original.update(missed_at=None if cleared else now) > 0
    attempt.right = verdict.right
    attempt.exposed, attempt.slips = exposed, [slip.slug for slip in verdict.slips]
    attempt.answered_at, attempt.day = now, timezone.localdate(now)
    if not attempt.is_repeat:
        attempt.points = POINTS[asked["difficulty"]] // 2**attempt.hints if verdict.right else 0
        attempt.missed_at = None if verdict.right else now
    attempt.save()
    standing.note(attempt)
    standing.save(force_update=True)
