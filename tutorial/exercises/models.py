import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tutorial.exercises.mastery import Outcome, Skill
from tutorial.exercises.question import Flow, Question


class Run(models.Model):
    """A final test, or one go at the streak mode."""

    class Mode(models.TextChoices):
        TEST = "test"
        STREAK = "streak"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs")
    mode = models.CharField(max_length=10, choices=Mode)
    answered = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    is_over = models.BooleanField(default=False)
    started = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.mode} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("exercises:run", args=[self.id])


class Attempt(models.Model):
    """A learner's first go at a question, stored at their first hint or readable answer."""

    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    question_id = models.CharField(max_length=48)
    question_data = models.JSONField()
    kind = models.CharField(max_length=24)
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="attempts")
    is_repeat = models.BooleanField(default=False)
    hints = models.PositiveSmallIntegerField(default=0)
    #: What the form sent; empty if the learner asked for the answer.
    answer = models.JSONField(default=list)
    right = models.BooleanField(default=False)
    exposed = models.JSONField(default=list)
    slips = models.JSONField(default=list)
    points = models.PositiveSmallIntegerField(default=0)
    answered_at = models.DateTimeField(null=True)
    #: The day in Tehran, kept so that the database can group by it quickly.
    day = models.DateField(null=True)
    #: When it was last missed; cleared once it has been answered rightly.
    missed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "question_id"], name="one_first_attempt")
        ]
        indexes = [
            models.Index(fields=["learner", "answered_at"]),
            models.Index(fields=["learner", "day", "right"]),
            models.Index(fields=["learner", "missed_at"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.question_id}"

    @property
    def question(self) -> Question:
        return Question.from_data(self.question_data)

    @property
    def outcome(self) -> Outcome:
        asked = self.question_data
        mixed = asked["flow"] == Flow.MIXED
        return Outcome(
            self.right, self.hints > 0, asked["difficulty"], mixed, self.exposed, self.slips
        )


class Standing(models.Model):
    """The running totals of a learner's attempts, from which it can always be rebuilt."""

    learner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="standing"
    )
    score = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0)
    skills = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.score} points"

    def skill(self, kind: str) -> Skill:
        return Skill(**self.skills.get(kind, {}))

    def note(self, attempt: Attempt) -> None:
        if attempt.is_repeat:
            return
        self.answered += 1
        self.score += attempt.points
        if not attempt.right:
            self.streak = 0
        elif not attempt.hints:
            self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        skill = self.skill(attempt.kind)
        skill.note(attempt.outcome)
        self.skills[attempt.kind] = vars(skill)
