from collections import Counter
from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from tutorial.exercises.models import ExerciseAttempt
from tutorial.lessons.quizzes.plan import recipes
from tutorial.questions.models import Source
from tutorial.questions.sheet import Sheet
from tutorial.questions.task import Task

QUESTIONS, TRIES = 3, 2
#: A question that is right at the first try earns a star, and this many finish a lesson.
ENOUGH_STARS = 2
SEED_LENGTH = 16


class CompletionQuerySet(models.QuerySet["Completion"]):
    def lessons_of(self, learner: int | None) -> list[str]:
        """The earliest first."""
        done = self.filter(learner=learner) if learner else self.none()
        return list(done.order_by("done_at").values_list("lesson", flat=True))


class Completion(models.Model):
    """A lesson that earned enough stars, or that the first release let its reader mark as read."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    lesson = models.SlugField(db_index=False)
    done_at = models.DateTimeField(default=timezone.now)

    objects = CompletionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "lesson"], name="done_once")]

    def __str__(self) -> str:
        return self.lesson


@dataclass(frozen=True)
class Mark:
    """How one question of a quiz stands."""

    #: What its form sent last.
    typed: list[str] | None = None
    misses: int = 0
    right: bool = False

    @staticmethod
    def of(attempt: ExerciseAttempt) -> "Mark":
        misses = int(attempt.answered_at is not None and not attempt.right)
        if not (second := attempt.second_try):
            return Mark(attempt.answer if attempt.pk else None, misses, attempt.right)
        return Mark(second["typed"], misses + (second["right"] is False), bool(second["right"]))

    @property
    def is_closed(self) -> bool:
        return self.right or self.misses == TRIES

    @property
    def is_flawless(self) -> bool:
        return self.right and not self.misses


class QuizQuerySet(models.QuerySet["Quiz"]):
    def stored_or_new(self, learner: int | None, lesson: str, seed: str) -> "Quiz":
        if learner is None:
            return Quiz(lesson=lesson, seed=seed)
        stored = self.filter(learner=learner, lesson=lesson).first()
        return stored or Quiz(learner_id=learner, lesson=lesson, seed=seed)

    def passed_by(self, learner: int | None) -> Self:
        return self.filter(learner=learner, passed_at__isnull=False)

    def best_stars(self, learner: int | None) -> dict[str, int]:
        """By lesson, from the log. An old file may hold a pass without its answers."""
        right = ExerciseAttempt.objects.of(learner).filter(source=Source.LESSON, right=True)
        asked = right.values_list("question_id", flat=True)
        goes = Counter(each.rpartition("-")[0] for each in asked)
        best = {go.partition(" ")[0]: stars for go, stars in reversed(goes.most_common())}
        passed = self.passed_by(learner).values_list("lesson", flat=True)
        return best | dict.fromkeys(passed, QUESTIONS)


class Quiz(models.Model):
    """A learner's latest go at a lesson's three questions, and when they first got all right."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    lesson = models.SlugField(db_index=False)
    seed = models.CharField(max_length=SEED_LENGTH)
    #: How many times they have asked for new questions.
    sitting = models.PositiveIntegerField(default=0)
    passed_at = models.DateTimeField(null=True)

    objects = QuizQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "lesson"], name="one_quiz")]

    def __str__(self) -> str:
        return self.lesson

    def task(self, number: int) -> Task[Any]:
        return recipes()[self.lesson][number].ask(f"{self.seed} {number}", self.sitting)

    def question_id(self, number: int) -> str:
        return f"{self.lesson} {self.seed}-{self.sitting}-{number}"

    @cached_property
    def marks(self) -> list[Mark]:
        """By each question's number, from the log."""
        asked = list(map(self.question_id, range(QUESTIONS)))
        attempts = ExerciseAttempt.objects.of(self.learner_id if self.pk else None)
        made = {each.question_id: Mark.of(each) for each in attempts.filter(question_id__in=asked)}
        return [made.get(each, Mark()) for each in asked]

    def sheet(self, number: int) -> Sheet:
        """A question as its learner left it."""
        task, mark = self.task(number), self.marks[number]
        if mark.typed is None:
            return Sheet(task)
        sheet = Sheet.filled_in(task, mark.typed)
        return sheet if mark.is_closed else sheet.with_second_try()

    @property
    def stars(self) -> int:
        return sum(mark.is_flawless for mark in self.marks)

    @property
    def is_flawless(self) -> bool:
        return self.stars == QUESTIONS

    @property
    def has_enough_stars(self) -> bool:
        return self.stars >= ENOUGH_STARS

    @property
    def first_open(self) -> int | None:
        return next((number for number, mark in enumerate(self.marks) if not mark.is_closed), None)
