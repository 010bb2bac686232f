"""Storing moves and hints, so that each counts once however often it is sent."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from game.serving.locks import writing_for
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.puzzles.puzzle import Advance, Continuation, Puzzle


def attempt_at(learner: int | None, puzzle: Puzzle) -> PuzzleAttempt:
    """The stored one, or else a new one."""
    facts = {"learner_id": learner, "code": puzzle.code, "sitting": puzzle.sitting}
    return PuzzleAttempt.objects.of(learner).filter(**facts).first() or PuzzleAttempt(**facts)


def record_move(learner: int, puzzle: Puzzle, shown: Continuation, advance: Advance) -> None:
    """Unless another has been stored since the position after `shown`."""
    with _changing(learner, puzzle) as attempt:
        if attempt.answered_at is None and attempt.line == shown:
            attempt.moves = " ".join(map(str, advance.line))
            if advance.is_right is not None:
                _close(attempt, is_right=advance.is_right)


def record_hint(learner: int, puzzle: Puzzle) -> None:
    with _changing(learner, puzzle) as attempt:
        attempt.hinted |= attempt.answered_at is None


def record_giving_up(learner: int, puzzle: Puzzle) -> None:
    with _changing(learner, puzzle) as attempt:
        if attempt.answered_at is None:
            _close(attempt, is_right=False)


@contextmanager
def _changing(learner: int, puzzle: Puzzle) -> Iterator[PuzzleAttempt]:
    with writing_for(learner):
        attempt = attempt_at(learner, puzzle)
        if puzzle.banked and attempt.pk is None:
            attempt.theme, attempt.puzzle_rating = puzzle.banked.theme, puzzle.banked.rating
        yield attempt
        attempt.save()


def _close(attempt: PuzzleAttempt, *, is_right: bool) -> None:
    attempt.right, attempt.answered_at = is_right, timezone.now()
    attempt.rate(PuzzleAttempt.objects.rating_of(attempt.learner_id))
    own = OwnPosition.objects.of(attempt.learner_id).filter(code=attempt.code)
    if attempt.sitting and (position := own.filter(sittings=attempt.sitting - 1).first()):
        attempt.theme = position.theme
        position.reschedule(solved=is_right and not attempt.hinted)
