import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

FORMAT = 1


class ScoreSheet(models.Model):
    """A match played with real cards. Only counts are stored; scores are worked out from them."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="score_sheets")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules = models.JSONField()
    #: In order of play, starting with whoever deals the first round.
    players = models.JSONField()
    started = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"score sheet {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("referee:sheet", args=[self.id])


class SheetRound(models.Model):
    sheet = models.ForeignKey(ScoreSheet, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    tallies = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_count_a_round")
        ]

    def __str__(self) -> str:
        return f"round {self.number}"
