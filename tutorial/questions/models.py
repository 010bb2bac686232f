"""The log of answers. A missed question stays in it with a time, which makes the queue."""

from datetime import date, datetime, time, timedelta
from typing import Self, TypeVar

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

A = TypeVar("A", bound="Attempt", covariant=True)


class Source(models.TextChoices):
    """Where a question came from. Each names its questions in a way that no other does."""

    #: A random word, or in a final test or a streak "<run>-<number>".
    EXERCISE = "exercise"
    #: One of a lesson's closing questions: "<lesson> <seed>-<sitting>-<number>".
    LESSON = "lesson"
    #: What was said with real cards: "<round> <turn> <about>".
    REAL_CARDS = "real cards"
    #: "<code> <sitting>". The sitting is 0 unless the learner's own position has come back.
    PUZZLE = "puzzle"
    #: A mistake that a review found: "<code> game".
    GAME = "game"


#: The days that a missed question waits, by how many times in a row it has since been solved.
#: One time more masters it.
WAITS: dict[str, tuple[int, ...]] = {Source.GAME: (1, 1, 4, 14)}
NO_WAIT = (0,)


def start_of(day: date) -> datetime:
    """Its midnight in Tehran."""
    return timezone.make_aware(datetime.combine(day, time()))


class AttemptQuerySet(models.QuerySet[A]):
    def of(self, learner: int | None) -> Self:
        return self.filter(learner=learner) if learner else self.none()

    def at(self, learner: int | None, question_id: str) -> Self:
        return self.of(learner).filter(question_id=question_id)

    def answered_by(self, learner: int | None) -> Self:
        """Oldest first."""
        return self.of(learner).filter(answered_at__isnull=False).order_by("answered_at", "pk")

    def due(
        self, learner: int | None, kind: str | None = None, before: datetime | None = None
    ) -> Self:
        """The missed questions that were waiting by now, or by `before`. The longest first."""
        due = self.of(learner).filter(due_at__lt=before or timezone.now()).order_by("due_at", "pk")
        return due.filter(kind=kind) if kind else due


class Attempt(models.Model):
    """A learner's go at one question, from their first hint or readable answer.

    Each source reads its own rows through a proxy of this model.
    """

    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts", db_index=False
    )
    source = models.CharField(max_length=10, choices=Source)
    question_id = models.CharField(max_length=420)
    #: An exercise's position and rules. Empty where the id tells the question.
    question_data = models.JSONField(default=dict)
    #: The exercise's kind or the puzzle's theme, if it has one.
    kind = models.CharField(max_length=30)
    #: Whether it asks a missed question again.
    is_repeat = models.BooleanField(default=False)

    hints = models.PositiveSmallIntegerField(default=0)
    #: What the form sent, or both sides' moves. Empty if the learner asked for the answer.
    answer = models.JSONField(default=list)
    right = models.BooleanField(default=False)
    answered_at = models.DateTimeField(null=True)
    #: The day in Tehran, kept so that the database can group by it quickly.
    day = models.DateField(null=True)
    #: Where a miss allows one: `{"typed": [...], "right": null until it is judged}`.
    second_try = models.JSONField(null=True)

    #: When a missed question comes back. None once it is mastered.
    due_at = models.DateTimeField(null=True)
    #: How often it has come back, and how many of the latest times it was solved.
    sittings = models.PositiveIntegerField(default=0)
    right_in_a_row = models.PositiveSmallIntegerField(default=0)

    # What an exercise showed of the learner, and earned them.
    exposed = models.JSONField(default=list)
    slips = models.JSONField(default=list)
    points = models.PositiveSmallIntegerField(default=0)

    #: A puzzle's, as the bank had it then. None if it was not in the bank.
    puzzle_rating = models.PositiveSmallIntegerField(null=True)
    # The learner's rating after it, if it counted.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    volatility = models.FloatField(null=True)
    change = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question_id"], name="one_go_a_question")
        ]
        indexes = [
            models.Index(fields=["learner", "answered_at"], name="answers_in_order"),
            models.Index(fields=["learner", "source", "day", "right"], name="answers_by_day"),
            models.Index(
                fields=["learner", "due_at"], name="queue", condition=Q(due_at__isnull=False)
            ),
            models.Index(
                fields=["learner", "answered_at"], name="ratings", condition=Q(rating__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.source} {self.question_id}"

    @property
    def is_solved(self) -> bool:
        return self.right and not self.hints

    def close(self, *, right: bool, at: datetime | None = None) -> None:
        self.right, self.answered_at = right, at or timezone.now()
        self.day = timezone.localdate(self.answered_at)

    def reschedule(self, *, solved: bool) -> None:
        """After it has been asked again."""
        waits = WAITS.get(self.source, NO_WAIT)
        self.sittings += 1
        self.right_in_a_row = self.right_in_a_row + 1 if solved else 0
        if self.right_in_a_row >= len(waits):
            self.due_at = None
        else:
            days = waits[self.right_in_a_row]
            day = timezone.localdate() + timedelta(days)
            self.due_at = start_of(day) if days else timezone.now()
        self.save(update_fields=["sittings", "right_in_a_row", "due_at"])
