import uuid
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from game.serving.batches import each_of
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds import SLIPS
from tutorial.exercises.progress.mastery import Evidence, Skill
from tutorial.questions.models import Attempt, AttemptQuerySet, Source
from tutorial.questions.sheet import Sheet
from tutorial.questions.task import Slip

NEVER = datetime(2000, 1, 1, tzinfo=UTC)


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
    #: Its id in the file from which it was loaded, by which its questions are named.
    origin = models.UUIDField(null=True)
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
    def identity(self) -> uuid.UUID:
        return self.origin or self.id

    def question_id(self, number: int) -> str:
        return f"{self.identity.hex}-{number}"

    @property
    def attempts(self) -> "ExerciseAttemptQuerySet":
        asked = map(self.question_id, range(self.answered))
        return ExerciseAttempt.objects.answered_by(self.learner_id).filter(question_id__in=asked)

    @property
    def salt(self) -> str:
        """Its questions are signed apart, so that they cannot be taken elsewhere for hints."""
        return f"run {self.id}"


class ExerciseAttemptQuerySet(AttemptQuerySet["ExerciseAttempt"]):
    def of(self, learner: int | None) -> Self:
        return super().of(learner).exclude(source__in=[Source.PUZZLE, Source.GAME])

    def answered_by(self, learner: int | None) -> Self:
        """The answers that tell of a skill: not to a written question, nor with real cards."""
        return super().answered_by(learner).exclude(kind="").exclude(source=Source.REAL_CARDS)

    def outside_lessons(self) -> Self:
        """Only some of a lesson's questions tell of a skill, so a count of those would mislead."""
        return self.filter(source=Source.EXERCISE)

    def latest_of_kind(self, learner: int | None, kind: str, count: int) -> list["ExerciseAttempt"]:
        """Oldest first, and without questions that were asked again."""
        newest_first = self.answered_by(learner).filter(kind=kind, is_repeat=False).reverse()
        return list(newest_first[:count])[::-1]

    def missed_by(self, learner: int | None) -> Self:
        """The mistakes not yet put right, in the order in which they were first made."""
        return self.of(learner).filter(due_at__isnull=False).order_by("pk")

    def missed_after(self, learner: int | None, question_id: str) -> Self:
        passed = self.at(learner, question_id).first()
        return self.missed_by(learner).filter(pk__gt=passed.pk if passed else 0)


class ExerciseAttempt(Attempt):
    """At an exercise, at a lesson's closing question, or with real cards."""

    objects = ExerciseAttemptQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        proxy = True

    @property
    def exercise(self) -> Exercise:
        return Exercise.from_data(self.question_data)

    @exercise.setter
    def exercise(self, asked: Exercise) -> None:
        self.question_data, self.kind = asked.as_data(), asked.task.slug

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
        return self.named_slips[0].taught_at if self.slips else self.exercise.task.passage

    def sheet(self, asked: Exercise, sent: Sheet) -> Sheet:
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
    #: The streaks and skills with which two histories were last joined, and when.
    carried_over = models.JSONField(null=True)
    carried_at = models.DateTimeField(null=True)

    objects = StandingQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.score} points"

    def skill(self, kind: str) -> Skill:
        return Skill(**self.skills.get(kind, {}))

    def note(self, attempt: ExerciseAttempt) -> None:
        """A slip with real cards is drilled, and costs no points, streak or level."""
        skill = self.skill(attempt.kind)
        if attempt.source == Source.REAL_CARDS:
            skill.suspect(attempt.slips)
        else:
            if not attempt.right:
                self.streak = 0
            if attempt.is_repeat:
                return
            self.answered += 1
            self.score += attempt.points
            self.streak += attempt.is_solved
            self.best_streak = max(self.best_streak, self.streak)
            skill.note(attempt.outcome)
        self.skills[attempt.kind] = vars(skill)

    def join(self, other: "Standing") -> None:
        """Keeps the better records of the two, as the point from which `rebuild` goes on.

        To replay two histories as one would break and join their streaks.
        """
        kinds = self.skills | other.skills
        latest = (
            ExerciseAttempt.objects.answered_by(self.learner_id).values_list("answered_at").last()
        )
        self.carried_at = max([timezone.now(), *(latest or ())])
        self.carried_over = {
            "streak": max(self.streak, other.streak),
            "best_streak": max(self.best_streak, other.best_streak),
            "skills": {kind: vars(self.skill(kind).joined(other.skill(kind))) for kind in kinds},
        }

    def rebuild(self) -> None:
        """Works it all out again, from what was carried over and from the log."""
        start, since = self.carried_over or {}, self.carried_at or NEVER
        self.streak, self.best_streak = start.get("streak", 0), start.get("best_streak", 0)
        self.skills = dict(start.get("skills", {}))
        earlier = ExerciseAttempt.objects.answered_by(self.learner_id).filter(
            is_repeat=False, answered_at__lte=since
        )
        answered = dict(earlier.order_by().values_list("kind").annotate(models.Count("pk")))
        self.score = earlier.aggregate(score=models.Sum("points", default=0))["score"]
        self.answered = sum(answered.values())
        for kind in answered | self.skills:
            self.skills[kind] = vars(replace(self.skill(kind), answered=answered.get(kind, 0)))
        later = ExerciseAttempt.objects.of(self.learner_id).filter(answered_at__gt=since)
        for attempt in each_of(later.exclude(kind="").order_by("answered_at", "pk")):
            self.note(attempt)
