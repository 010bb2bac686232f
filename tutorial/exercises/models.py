import uuid
from dataclasses import replace
from datetime import date, datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from tutorial.exercises.kinds import SLIPS
from tutorial.exercises.progress.mastery import Evidence, Skill
from tutorial.exercises.questions.question import Flow, Question
from tutorial.exercises.questions.sheet import Sheet
from tutorial.exercises.questions.task import Slip


class RunQuerySet(models.QuerySet["Run"]):
    def open_for(self, learner: int | None, mode: str) -> "Run | None":
        return self.filter(learner=learner, mode=mode, is_over=False).order_by("-answered").first()

    def bests(self, learner: int | None) -> dict[str, int]:
        """By mode. A test counts once it is finished, and a streak as it goes."""
        runs = self.filter(learner=learner).exclude(mode=Run.Mode.TEST, is_over=False)
        return dict(runs.values_list("mode").annotate(models.Max("right")))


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

    objects = RunQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.mode} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("exercises:run", args=[self.id])

    @property
    def salt(self) -> str:
        """Its questions are signed apart, so that they cannot be taken elsewhere for hints."""
        return f"run {self.id}"


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def at(self, learner: int | None, question_id: str) -> Self:
        return self.filter(learner=learner, question_id=question_id) if learner else self.none()

    def stored_or_new(self, learner: int, question: Question) -> "Attempt":
        return self.at(learner, question.id).first() or Attempt(
            learner_id=learner,
            question_id=question.id,
            question_data=question.as_data(),
            kind=question.task.slug,
        )

    def answered_by(self, learner: int | None) -> Self:
        answered = self.filter(learner=learner, answered_at__isnull=False)
        return answered.order_by("answered_at") if learner else self.none()

    def outside_lessons(self) -> Self:
        """Only some of a lesson's questions become attempts, so a count of those would mislead."""
        # A quiz names them "seed-sitting-number". The dash spares most rows the slow pattern.
        return self.exclude(
            question_id__contains="-", question_id__regex=r"^[0-9a-f]+-[0-9]+-[0-9]$"
        )

    def latest_of_kind(self, learner: int | None, kind: str, count: int) -> list["Attempt"]:
        """Oldest first, and without questions that were asked again."""
        newest_first = self.answered_by(learner).filter(kind=kind, is_repeat=False).reverse()
        return list(newest_first[:count])[::-1]

    def by_day(self, learner: int | None, since: date) -> dict[date, tuple[int, int]]:
        """How many exercises were answered, and how many rightly."""
        days = self.filter(learner=learner, day__gte=since).outside_lessons().values_list("day")
        rightly = models.Count("right", filter=models.Q(right=True))
        rows = days.annotate(answered=models.Count("*"), rightly=rightly)
        return {day: (answered, right) for day, answered, right in rows}

    def missed_by(self, learner: int | None) -> Self:
        """The mistakes not yet put right, in the order in which they were first made."""
        return self.filter(learner=learner, missed_at__isnull=False).order_by("pk")

    def missed_after(self, learner: int | None, question_id: str) -> Self:
        passed = self.at(learner, question_id).first()
        return self.missed_by(learner).filter(pk__gt=passed.pk if passed else 0)

    def waiting_since(self, moment: datetime, kind: str | None) -> Self:
        """The longest waiting first."""
        waiting = self.filter(missed_at__lt=moment).order_by("missed_at")
        return waiting.filter(kind=kind) if kind else waiting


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

    objects = AttemptQuerySet.as_manager()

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

    @cached_property
    def standing(self) -> "Standing":
        return Standing.objects.of(self.learner_id)

    @property
    def original_id(self) -> str:
        """That of the question as it was first asked, under which a mistake is kept."""
        return str(self.question_data["repeats"]) if self.is_repeat else self.question_id

    @property
    def named_slips(self) -> tuple[Slip, ...]:
        return tuple(SLIPS[slug] for slug in self.slips)

    @property
    def passage(self) -> str:
        """The "lesson#anchor" to read again after missing it."""
        return self.named_slips[0].taught_at if self.slips else self.question.task.passage

    def sheet(self, asked: Question, sent: Sheet) -> Sheet:
        """What to show for `sent`: once there is a first answer, that one, as it was judged."""
        if self.answered_at is None:
            return sent
        if not self.answer:
            return sent.revealed()
        is_same = sent.verdict and list(sent.typed) == self.answer
        sheet = sent if is_same else Sheet.filled_in(asked.task, self.answer)
        verdict = sheet.verdict and replace(sheet.verdict, slips=self.named_slips)
        return replace(sheet, verdict=verdict)

    @property
    def outcome(self) -> Evidence:
        asked = self.question_data
        mixed = asked["flow"] == Flow.MIXED
        return Evidence(
            self.right, self.hints > 0, asked["difficulty"], mixed, self.exposed, self.slips
        )


class StandingQuerySet(models.QuerySet["Standing"]):
    def of(self, learner: int | None) -> "Standing":
        """Unsaved and empty until the learner's first answer."""
        if learner is None:
            return Standing()
        return self.filter(learner=learner).first() or Standing(learner_id=learner)


class Standing(models.Model):
    """The running totals of a learner's attempts."""

    learner = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="standing"
    )
    score = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    answered = models.PositiveIntegerField(default=0)
    skills = models.JSONField(default=dict)

    objects = StandingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.score} points"

    def skill(self, kind: str) -> Skill:
        return Skill(**self.skills.get(kind, {}))

    def suspect(self, kind: str, slips: list[str]) -> None:
        skill = self.skill(kind)
        skill.suspect(slips)
        self.skills[kind] = vars(skill)

    def note(self, attempt: Attempt) -> None:
        if not attempt.right:
            self.streak = 0
        if attempt.is_repeat:
            return
        self.answered += 1
        self.score += attempt.points
        if attempt.right and not attempt.hints:
            self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        skill = self.skill(attempt.kind)
        skill.note(attempt.outcome)
        self.skills[attempt.kind] = vars(skill)
