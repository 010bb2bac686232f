"""What the exercises keep about a learner."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.serving.batches import Steps, deleting, each_of
from game.serving.data_files import (
    Data,
    Impossible,
    Section,
    flag,
    number,
    past_moment,
    require,
    text,
)
from game.serving.facts import RowFacts
from tutorial.exercises.kinds import KINDS, SLIPS
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.exercises.progress.mastery import MASTERED, SUSPICION, Skill
from tutorial.exercises.progress.runs import TEST_LENGTH
from tutorial.exercises.progress.scoring import HINTS, earned, exposed_by
from tutorial.questions.models import Source
from tutorial.questions.personal_data import Attempts
from tutorial.questions.sheet import LONGEST_VALUE, MOST_VALUES, Sheet

RUN_FIELDS = ("id", "origin", "mode", "answered", "right", "is_over", "started")
_IDS = {
    Source.EXERCISE: r"[\w-]{1,48}",
    Source.LESSON: r"([\w-]{1,50} )?[\w-]{1,40}-[0-9]",
    Source.REAL_CARDS: r"[0-9a-f]{32}|[0-9a-f-]{36} [0-9]{1,2} (capture|\w+ sur|count)",
}


class Runs(RowFacts[Run]):
    model, key = Run, "identity"

    def twins(self, learner: int, facts: Sequence[Run]) -> Iterable[Run]:
        return self.rows_of(learner)

    def outranks(self, fact: Run, twin: Run) -> bool:
        return (fact.answered, fact.origin is None) > (twin.answered, twin.origin is None)

    def give(self, learner: int, facts: Sequence[Run]) -> None:
        new = [run for run in facts if run._state.adding]
        taken = set(Run.objects.filter(pk__in=[run.pk for run in new]).values_list("pk", flat=True))
        for run in new:
            run.pk = uuid4() if run.pk in taken else run.pk
            taken.add(run.pk)
        super().give(learner, facts)

    def settle(self, learner: int) -> Steps:
        """The furthest goes on. Another test is not ended, since it would count as a result."""
        for mode in Run.Mode:
            going = self.rows_of(learner).filter(mode=mode, is_over=False)
            furthest_first = going.order_by("-answered", "-started").values_list("pk", flat=True)
            others = Run.objects.filter(pk__in=list(furthest_first[1:]))
            if mode == Run.Mode.TEST:
                others.delete()
            else:
                others.update(is_over=True)
        return iter(())


ATTEMPTS, RUNS = Attempts(ExerciseAttempt), Runs()
FACTS = (ATTEMPTS, RUNS)


def erase(learner: int) -> Steps:
    return deleting(Run.objects.filter(learner=learner))


def export(learner: int | None) -> dict[str, Any]:
    standing = Standing.objects.of(learner)
    attempts = ExerciseAttempt.objects.of(learner)
    runs = Run.objects.filter(learner=learner).order_by("started")
    return {
        "score": standing.score,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "skills": standing.skills,
        "attempts": exported(attempts.exclude(kind="")),
        "runs": each_of(runs.values(*RUN_FIELDS)),
    }


def exported(attempts: QuerySet[ExerciseAttempt]) -> Iterator[Data]:
    rows = attempts.order_by("pk").values(
        *("source", "question_id", "question_data", "is_repeat", "hints", "answer", "right"),
        *("second_try", "slips", "points", "answered_at", "sittings"),
        missed_at=F("due_at"),
    )
    return (row | {"run": _run_of(row["question_id"])} for row in each_of(rows))


def _run_of(question_id: str) -> UUID | None:
    found = re.fullmatch("([0-9a-f]{32})-[0-9]+", question_id)
    return UUID(found[1]) if found else None


def join_records(learner: int, theirs: Standing) -> None:
    """Call it once the attempts are in. No record falls, and none rises above what either had."""
    ours = Standing.objects.of(learner)
    ours.join(theirs)
    ours.rebuild()
    ours.save()


def records_in(file: Data, learner: int) -> Standing:
    """The file's streaks and skills, as far as the learner's answers by now bear them out.

    None of them count unless it brought answers, or to load it again would undo a later fall.
    """
    counted = ExerciseAttempt.objects.answered_by(learner).filter(is_repeat=False).order_by()
    if counted.count() == Standing.objects.of(learner).answered:
        return Standing()
    solved = dict(counted.filter(right=True, hints=0).values_list("kind").annotate(Count("pk")))
    best = min(number(file["best_streak"]), sum(solved.values()))
    skills = {
        kind: vars(_skill_in(stated, most_steps=solved.get(kind, 0)))
        for kind, stated in file["skills"].items()
        if kind in KINDS
    }
    return Standing(streak=min(number(file["streak"]), best), best_streak=best, skills=skills)


def _skill_in(stated: Data, most_steps: int) -> Skill:
    doubts = stated["suspected"].items()
    return Skill(
        steps=min(number(stated["steps"], MASTERED), most_steps),
        probed=[slip for slip in stated["probed"] if slip in SLIPS],
        suspected={slip: number(left, SUSPICION) for slip, left in doubts if slip in SLIPS},
    )


def typed_in(stated: Any) -> list[str]:
    require(type(stated) is list and len(stated) <= MOST_VALUES)
    return [text(value, LONGEST_VALUE) for value in stated]


def _with_the_ids_met(attempts: list[Data], file: Data) -> Iterator[tuple[Data, set[str]]]:
    met = {_id_of(each) for each in attempts}
    return ((each, met) for each in attempts)


def _id_of(stated: Data) -> str:
    asked = stated.get("question_data")
    return str(stated.get("question_id") or (asked.get("id") if type(asked) is dict else None))


def _source_in_an_older_file(stated: Data) -> Source:
    if re.fullmatch("[0-9a-f]+-[0-9]+-[0-9]", _id_of(stated)):
        return Source.LESSON
    return Source.EXERCISE if stated["answered_at"] or stated["hints"] else Source.REAL_CARDS


def _read_attempt(entry: tuple[Data, set[str]]) -> list[ExerciseAttempt]:
    stated, met = entry
    source = Source(stated.get("source") or _source_in_an_older_file(stated))
    require(re.fullmatch(_IDS[source], _id_of(stated), re.ASCII))
    attempt = ExerciseAttempt(
        source=source,
        question_id=_id_of(stated),
        hints=number(stated["hints"], HINTS),
        answer=typed_in(stated["answer"]),
        slips=[SLIPS[slug].slug for slug in typed_in(stated["slips"])],
        sittings=number(stated.get("sittings", 0)),
    )
    if stated["answered_at"]:
        attempt.close(right=flag(stated["right"]), at=past_moment(stated["answered_at"]))
    if second := stated.get("second_try"):
        right = None if second["right"] is None else flag(second["right"])
        attempt.second_try = {"typed": typed_in(second["typed"]), "right": right}
    if source == Source.REAL_CARDS:
        require(len(attempt.answer) == (" " in attempt.question_id) == bool(attempt.answered_at))
    if source != Source.LESSON or stated["question_data"]:
        attempt.question_data = stated["question_data"] | {"id": attempt.question_id}
        attempt.exercise = asked = attempt.exercise
        repeats = text(asked.repeats, 100) and asked.repeats in met and bool(attempt.answered_at)
        attempt.is_repeat = flag(stated.get("is_repeat", bool(repeats)))
        attempt.due_at = past_moment(stated["missed_at"]) if stated["missed_at"] else None
        attempt.points = earned(attempt, asked)
    return [attempt]


def _check_attempt(attempt: ExerciseAttempt) -> None:
    if not attempt.kind:
        return
    task = attempt.exercise.task
    if task.flaw():
        raise Impossible(_("The rules do not allow its position."))
    if attempt.source == Source.REAL_CARDS or not attempt.answered_at:
        return
    verdict = Sheet.filled_in(task, attempt.answer).verdict
    require(verdict or not attempt.answer)
    if attempt.right and not (verdict and verdict.right):
        raise Impossible(_("It is marked as right, but its answer is wrong."))
    attempt.exposed = exposed_by(task)


def _with_the_right_answers(runs: list[Data], file: Data) -> Iterator[tuple[Data, set[str]]]:
    right = {_id_of(each) for each in file.get("attempts", ()) if each.get("right")}
    return ((each, right) for each in runs)


def run_in(stated: Data, longest_streak: int) -> Run:
    """As it is stated, whatever its answers were."""
    is_test = (mode := Run.Mode(stated["mode"])) == Run.Mode.TEST
    run = Run(
        id=UUID(stated["id"]),
        origin=UUID(stated.get("origin") or stated["id"]),
        mode=mode,
        answered=number(stated["answered"], TEST_LENGTH if is_test else longest_streak),
        right=number(stated["right"]),
        started=past_moment(stated["started"]),
    )
    run.is_over = run.answered == TEST_LENGTH if is_test else flag(stated["is_over"])
    return run


def _read_run(entry: tuple[Data, set[str]]) -> list[Run]:
    stated, rightly_answered = entry
    run = run_in(stated, longest_streak=len(rightly_answered) + 1)
    if run.right != sum(run.question_id(each) in rightly_answered for each in range(run.answered)):
        raise Impossible(_("Its result does not agree with its answers."))
    return [run]


ANSWERS = Section(
    "attempts", gettext_lazy("Answers"), ATTEMPTS, _read_attempt, _check_attempt, _with_the_ids_met
)
RESULTS = Section(
    "runs", gettext_lazy("Tests and streaks"), RUNS, _read_run, entries=_with_the_right_answers
)
SECTIONS = (ANSWERS, RESULTS)
