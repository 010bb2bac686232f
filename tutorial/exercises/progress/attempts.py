"""Storing hints and answers, so that each counts once however often it is sent."""

from django.utils import timezone

from game.serving.locks import writing_for
from tutorial.exercises.models import Attempt, Run
from tutorial.exercises.progress.suit_matching import slips_shown_by
from tutorial.exercises.questions.kind import Difficulty
from tutorial.exercises.questions.question import Question
from tutorial.exercises.questions.task import Typed, Verdict

POINTS = {Difficulty.EASY: 10, Difficulty.MEDIUM: 15, Difficulty.HARD: 20}
#: The rule, where to look, and the answer itself.
HINTS = 3


def record_answer(
    learner: int, question: Question, typed: Typed, verdict: Verdict, run: Run | None = None
) -> Attempt:
    """The learner's attempt: this answer, unless they had answered before."""
    with writing_for(learner):
        attempt = Attempt.objects.stored_or_new(learner, question)
        if attempt.answered_at is None:
            attempt.answer, attempt.run = list(typed), run
            _close(attempt, question, verdict)
    return attempt


def record_hint(learner: int, question: Question, number: int) -> None:
    """A hint names its number, so that a double tap does not reveal two."""
    with writing_for(learner):
        attempt = Attempt.objects.stored_or_new(learner, question)
        if attempt.answered_at is None and number == attempt.hints + 1:
            attempt.hints = number
            if number == HINTS:
                _close(attempt, question, Verdict(False))
            else:
                attempt.save()


def _close(attempt: Attempt, question: Question, verdict: Verdict) -> None:
    now = timezone.now()
    if question.repeats:
        original = Attempt.objects.at(attempt.learner_id, question.repeats)
        cleared = verdict.right and not attempt.hints
        attempt.is_repeat = original.update(missed_at=None if cleared else now) > 0
    attempt.right = verdict.right
    attempt.exposed = sorted(slip.slug for slip in question.task.exposes())
    attempt.slips = [slip.slug for slip in verdict.slips or slips_shown_by(attempt)]
    attempt.answered_at, attempt.day = now, timezone.localdate(now)
    if not attempt.is_repeat:
        attempt.points = POINTS[question.difficulty] // 2**attempt.hints if verdict.right else 0
        attempt.missed_at = None if verdict.right else now
    attempt.save()
    attempt.standing.note(attempt)
    attempt.standing.save()
