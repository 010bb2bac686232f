"""The final test and the streak mode: fixed sequences of mixed questions, with no hints."""

from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.db.models import Max

from tutorial.exercises.attempts import record_answer
from tutorial.exercises.kind import Difficulty
from tutorial.exercises.kinds import KINDS, SLIPS
from tutorial.exercises.models import Attempt, Run
from tutorial.exercises.question import Flow, Question
from tutorial.exercises.task import Slip, Typed, Verdict

TEST_LENGTH = 20
#: How many questions of a streak are easy, and then as many again medium.
STREAK_STAGE = 5


def start(learner: int, mode: Run.Mode) -> Run:
    """An unfinished run is resumed, which also makes a double tap harmless."""
    with transaction.atomic():
        going = Run.objects.filter(learner=learner, mode=mode, is_over=False).first()
        return going or Run.objects.create(learner_id=learner, mode=mode)


def question_id(run: Run, number: int) -> str:
    return f"{run.id.hex}-{number}"


def current_question(run: Run) -> Question:
    """The same on every visit, so that reloading skips nothing."""
    number = run.answered
    cycle, place = divmod(number, len(KINDS))
    kind = Random(f"{run.id} {cycle}").sample(list(KINDS.values()), len(KINDS))[place]
    if run.mode == Run.Mode.TEST:
        difficulty = Difficulty.MEDIUM if number < TEST_LENGTH // 2 else Difficulty.HARD
    else:
        difficulty = Difficulty(min(1 + number // STREAK_STAGE, Difficulty.HARD))
    identity = question_id(run, number)
    return Question(kind.generate(Random(identity), difficulty), difficulty, Flow.MIXED, identity)


def answer(run: Run, question: Question, typed: Typed, verdict: Verdict) -> Attempt:
    with transaction.atomic():
        run.refresh_from_db(from_queryset=Run.objects.select_for_update())
        attempt, _ = record_answer(run.learner_id, question, typed, verdict, run)
        if question.id == question_id(run, run.answered):
            run.answered += 1
            run.right += attempt.right
            is_test = run.mode == Run.Mode.TEST
            run.is_over = run.answered == TEST_LENGTH if is_test else not attempt.right
            run.save()
    return attempt


def bests(learner: int | None) -> dict[str, int]:
    runs = Run.objects.filter(learner=learner).exclude(mode=Run.Mode.TEST, is_over=False)
    return dict(runs.values_list("mode").annotate(Max("right")))


@dataclass(frozen=True)
class SkillResult:
    title: str
    taught_at: str
    right: int
    asked: int
    slips: list[Slip]


def results_by_skill(run: Run) -> list[SkillResult]:
    attempts = list(run.attempts.all())
    results = []
    for slug, kind in KINDS.items():
        if asked := [attempt for attempt in attempts if attempt.kind == slug]:
            slips = dict.fromkeys(SLIPS[slip] for attempt in asked for slip in attempt.slips)
            right = sum(attempt.right for attempt in asked)
            results.append(
                SkillResult(str(kind.title), kind.taught_at, right, len(asked), [*slips])
            )
    return results
