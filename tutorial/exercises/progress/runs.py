"""The final test and the streak mode: fixed sequences of mixed questions, with no hints."""

from dataclasses import dataclass
from random import Random

from game.serving.locks import writing_for
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import ExerciseAttempt, Run

TEST_LENGTH = 20
PASS_MARK = 15
#: How many questions of a streak are easy, and then as many again medium.
STREAK_STAGE = 5


def start(learner: int, mode: Run.Mode) -> Run:
    """An unfinished run is resumed, which also makes a double tap harmless."""
    with writing_for(learner):
        going = Run.objects.open_for(learner, mode)
        return going or Run.objects.create(learner_id=learner, mode=mode)


def place_of(question: Exercise) -> int:
    """In its run, from 1."""
    return int(question.id.rpartition("-")[2]) + 1


def current_question(run: Run) -> Exercise:
    """The same on every visit, so that reloading skips nothing."""
    number = run.answered
    cycle, place = divmod(number, len(KINDS))
    kind = Random(f"{run.identity} {cycle}").sample(list(KINDS.values()), len(KINDS))[place]
    if run.mode == Run.Mode.TEST:
        difficulty = Difficulty.MEDIUM if number < TEST_LENGTH // 2 else Difficulty.HARD
    else:
        difficulty = Difficulty(min(1 + number // STREAK_STAGE, Difficulty.HARD))
    identity = run.question_id(number)
    return Exercise(kind.generate(Random(identity), difficulty), difficulty, Flow.MIXED, identity)


def note_answer(run: Run, attempt: ExerciseAttempt) -> None:
    """Under the learner's lock. Only the run's current question moves it on."""
    run.refresh_from_db()
    if not run.is_over and attempt.question_id == run.question_id(run.answered):
        run.answered += 1
        run.right += attempt.right
        is_test = run.mode == Run.Mode.TEST
        run.is_over = run.answered == TEST_LENGTH if is_test else not attempt.right
        run.save()


@dataclass(frozen=True)
class SkillResult:
    title: str
    right: int
    asked: int


def results_by_skill(run: Run) -> list[SkillResult]:
    attempts = list(run.attempts)
    results = []
    for slug, kind in KINDS.items():
        if asked := [attempt for attempt in attempts if attempt.kind == slug]:
            right = sum(attempt.right for attempt in asked)
            results.append(SkillResult(str(kind.title), right, len(asked)))
    return results
