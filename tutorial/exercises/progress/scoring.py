"""What a first answer to an exercise earns, and what it shows of the learner."""

from typing import Any

from game.serving.locks import writing_for
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.progress.suit_matching import slips_shown_by
from tutorial.questions.task import Verdict

POINTS = {Difficulty.EASY: 10, Difficulty.MEDIUM: 15, Difficulty.HARD: 20}
#: The rule, where to look, and the answer itself.
HINTS = 3


def count_answer(attempt: ExerciseAttempt, asked: Exercise, verdict: Verdict) -> None:
    """Under the learner's lock. A miss goes into the queue, unless it came from there."""
    attempt.points, attempt.exposed = earned(attempt, asked), exposed_by(asked.task)
    attempt.slips = [slip.slug for slip in verdict.slips or slips_shown_by(attempt)]
    if not (attempt.right or attempt.is_repeat):
        attempt.due_at = attempt.answered_at
    attempt.standing.note(attempt)
    attempt.standing.save()


def earned(attempt: ExerciseAttempt, asked: Exercise) -> int:
    is_scored = attempt.right and not attempt.is_repeat
    return POINTS[asked.difficulty] // (1 << attempt.hints) if is_scored else 0


def exposed_by(task: Kind[Any]) -> list[str]:
    return sorted(slip.slug for slip in task.exposes())


def note_unasked(attempt: ExerciseAttempt) -> None:
    """Stores what was said in play, where no question was put. It counts once."""
    with writing_for(attempt.learner_id):
        if ExerciseAttempt.objects.at(attempt.learner_id, attempt.question_id).exists():
            return
        attempt.save()
        if attempt.kind:
            attempt.standing.note(attempt)
            attempt.standing.save()
