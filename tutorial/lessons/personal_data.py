"""What the lessons keep about a learner. The answers to their questions are in the log."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.serving.batches import each_of
from game.serving.data_files import (
    MISSHAPEN,
    Data,
    Impossible,
    Section,
    flag,
    number,
    past_moment,
    require,
    with_their_learner,
)
from game.serving.facts import RowFacts
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.personal_data import ANSWERS, ATTEMPTS, exported, typed_in
from tutorial.lessons.course import lessons
from tutorial.lessons.models import QUESTIONS, SEED_LENGTH, TRIES, Completion, Quiz
from tutorial.questions.models import Source

QUIZ_FIELDS = ("lesson", "seed", "sitting", "passed_at")


class Completions(RowFacts[Completion]):
    model, key = Completion, "lesson"


class Quizzes(RowFacts[Quiz]):
    model, key = Quiz, "lesson"

    def outranks(self, fact: Quiz, twin: Quiz) -> bool:
        return bool(fact.passed_at and not twin.passed_at)


COMPLETIONS, QUIZZES = FACTS = Completions(), Quizzes()


def export(learner: int | None) -> dict[str, Any]:
    completions = Completion.objects.filter(learner=learner).order_by("done_at")
    quizzes = Quiz.objects.filter(learner=learner).order_by("pk")
    written = ExerciseAttempt.objects.of(learner).filter(source=Source.LESSON, kind="")
    return {
        "lessons": list(completions.values("lesson", "done_at")),
        "quizzes": map(_exported, each_of(quizzes)),
        "written_answers": exported(written),
    }


def _exported(quiz: Quiz) -> Data:
    marks = {place: vars(mark) for place, mark in enumerate(quiz.marks) if mark.typed is not None}
    return {name: getattr(quiz, name) for name in QUIZ_FIELDS} | {"marks": marks}


def _lesson_in(stated: Data) -> str:
    if stated["lesson"] not in lessons():
        raise Impossible(_("There is no lesson by that name."))
    return str(stated["lesson"])


def _read_completion(stated: Data) -> list[Completion]:
    return [Completion(lesson=_lesson_in(stated), done_at=past_moment(stated["done_at"]))]


def _read_quiz(stated: Data) -> list[Quiz]:
    require(re.fullmatch(rf"[\w-]{{1,{SEED_LENGTH}}}", stated["seed"], re.ASCII))
    quiz = Quiz(lesson=_lesson_in(stated), seed=stated["seed"], sitting=number(stated["sitting"]))
    quiz.passed_at = past_moment(stated["passed_at"]) if stated["passed_at"] else None
    return [quiz]


def _read_marks(entry: tuple[Data, Data]) -> Iterator[ExerciseAttempt]:
    """They hold only the last that was sent, and not when. An older file has nothing more."""
    stated, learner = entry
    try:
        (quiz,) = _read_quiz(stated)
    except (Impossible, *MISSHAPEN):
        return  # It has been named once.
    for place, mark in stated["marks"].items():
        typed, right, misses = typed_in(mark["typed"]), flag(mark["right"]), number(mark["misses"])
        asked = quiz.question_id(number(int(place), QUESTIONS - 1))
        attempt = ExerciseAttempt(source=Source.LESSON, question_id=asked, answer=typed)
        if right or misses:
            attempt.close(right=not misses, at=quiz.passed_at or past_moment(learner["joined"]))
        if misses and (right or misses == TRIES):
            attempt.second_try = {"typed": typed, "right": right}
        yield attempt


DONE = Section("lessons", gettext_lazy("Lessons"), COMPLETIONS, _read_completion)
SEEDS = Section("quizzes", gettext_lazy("Lessons’ questions"), QUIZZES, _read_quiz)
SECTIONS = (
    replace(ANSWERS, name="written_answers"),
    DONE,
    SEEDS,
    Section("quizzes", gettext_lazy("Answers"), ATTEMPTS, _read_marks, entries=with_their_learner),
)
