from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from tutorial.exercises.models import ExerciseAttempt
from tutorial.lessons.quizzes.plan import recipes
from tutorial.questions.sheet import Sheet
from tutorial.questions.task import Task

QUESTIONS, TRIES = 3, 2
SEED_LENGTH = 16


class CompletionQuerySet(models.QuerySet["Completion"]):
    def with_passes(self, learner: int) -> dict[str, bool]:
        """Whether each lesson that is done was also passed, the earliest first."""
        done = list(
            self.filter(learner=learner).order_by("done_at").values_list("lesson", flat=True)
        )
        passed = set(
            Quiz.objects.passed_by(learner).values_list("lesson", flat=True) if done else ()
        )
        return {lesson: lesson in passed for lesson in done}


class Completion(models.Model):
    """A lesson that was passed, or that the first release let its reader mark as read."""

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


class Quiz(models.Model):
    """A learner's latest go at a lesson's three questions, and when they first passed."""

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
    def is_finished(self) -> bool:
        return all(mark.is_closed for mark in self.marks)

    @property
    def is_flawless(self) -> bool:
        return all(mark.is_flawless for mark in self.marks)
