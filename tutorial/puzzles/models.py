from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from game.rules.moves import Move
from game.rules.puzzle_codes import write_puzzle
from game.rules.view import View
from tutorial.puzzles.glicko import Encounter, Rating, rating_after

#: The days that an own position waits after each right answer in a row. One more masters it.
INTERVALS = (1, 4, 14)


class PuzzleAttemptQuerySet(models.QuerySet["PuzzleAttempt"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(learner=learner) if learner else self.none()

    def answered_by(self, learner: int | None) -> Self:
        return self.of(learner).filter(answered_at__isnull=False).order_by("answered_at", "pk")

    def rated(self, learner: int | None) -> Self:
        """The history of a learner's rating, oldest first."""
        return self.answered_by(learner).filter(rating__isnull=False)

    def rating_of(self, learner: int | None) -> Rating:
        latest = self.rated(learner).values_list("rating", "deviation", "volatility").last()
        return Rating._make(latest) if latest else Rating()


class PuzzleAttempt(models.Model):
    """One go at a puzzle, from its first move or hint. Its code holds the whole position."""

    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    code = models.CharField(max_length=400)
    #: 0 at a puzzle's own address; else which time an own position has come back.
    sitting = models.PositiveIntegerField(default=0)
    theme = models.CharField(max_length=30, blank=True)
    #: Both sides' moves from the puzzle's position on.
    moves = models.TextField(blank=True)
    hinted = models.BooleanField(default=False)
    right = models.BooleanField(default=False)
    answered_at = models.DateTimeField(null=True)
    #: As the bank had it then. None if the puzzle was not in the bank.
    puzzle_rating = models.PositiveSmallIntegerField(null=True)
    # The learner's rating after it, if it counted.
    rating = models.FloatField(null=True)
    deviation = models.FloatField(null=True)
    volatility = models.FloatField(null=True)
    change = models.SmallIntegerField(null=True)

    objects = PuzzleAttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["learner", "code", "sitting"], name="one_go_a_sitting")
        ]
        indexes = [models.Index(fields=["learner", "answered_at"], name="puzzles_in_order")]

    def __str__(self) -> str:
        return f"{self.code}, sitting {self.sitting}"

    @property
    def line(self) -> tuple[Move, ...]:
        return tuple(map(Move.parse, self.moves.split()))

    def rate(self, before: Rating) -> Rating:
        """The rating after this answer, which is noted on it. Only an unhinted one moves it."""
        if self.hinted or self.puzzle_rating is None:
            return before
        # A puzzle's rating is fixed, so it has no deviation.
        after = rating_after(before, [Encounter(Rating(self.puzzle_rating, 0), self.right)])
        self.rating, self.deviation, self.volatility = after
        self.change = after.rounded - before.rounded
        return after


class OwnPositionQuerySet(models.QuerySet["OwnPosition"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(learner=learner) if learner else self.none()

    def due(self, learner: int | None, theme: str | None = None) -> Self:
        """Longest due first."""
        due = self.of(learner).filter(due_on__lte=timezone.localdate()).order_by("due_on", "pk")
        return due.filter(theme=theme) if theme else due

    def has_reached(self, learner: int | None, code: str, sitting: int) -> bool:
        """Whether this sitting at one of the learner's positions is past, or is due now."""
        past = self.of(learner).filter(code=code, sittings__gte=sitting)
        return (past | self.due(learner).filter(code=code, sittings=sitting - 1)).exists()

    def keep(self, learner: int, view: View, played: Move, theme: str) -> None:
        """Under `writing_for(learner)`. A position that is kept already stays as it is."""
        facts = {"played": str(played), "theme": theme, "due_on": timezone.localdate()}
        self.get_or_create(learner_id=learner, code=write_puzzle(view), defaults=facts)


class OwnPosition(models.Model):
    """A position in which a learner went wrong in a game. It comes back until it is mastered."""

    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_positions", db_index=False
    )
    code = models.CharField(max_length=400)
    played = models.CharField(max_length=100)
    theme = models.CharField(max_length=30)
    #: How many have been finished.
    sittings = models.PositiveIntegerField(default=0)
    right_in_a_row = models.PositiveSmallIntegerField(default=0)
    #: None once it is mastered.
    due_on = models.DateField(null=True)

    objects = OwnPositionQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "code"], name="kept_once")]

    def __str__(self) -> str:
        return self.code

    def reschedule(self, *, solved: bool) -> None:
        self.sittings += 1
        self.right_in_a_row = self.right_in_a_row + 1 if solved else 0
        if self.right_in_a_row > len(INTERVALS):
            self.due_on = None
        else:
            days = INTERVALS[max(self.right_in_a_row - 1, 0)]
            self.due_on = timezone.localdate() + timedelta(days)
        self.save()
