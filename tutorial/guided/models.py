from typing import Self

from django.db import models

from game.table.models import Participation


class ClaimQuerySet(models.QuerySet["Claim"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(part__in=Participation.objects.of(learner))


class Claim(models.Model):
    """What a round's moves do not show of a player with real cards: each slip, and their count."""

    class About(models.TextChoices):
        CAPTURE = "capture"
        MISSED_SUR = "missed sur"
        FALSE_SUR = "false sur"
        COUNT = "count"

    part = models.ForeignKey(Participation, models.CASCADE, related_name="claims", db_index=False)
    turn = models.PositiveSmallIntegerField()
    about = models.CharField(max_length=16, choices=About)
    #: The move as it was picked, or the points as they were counted.
    said = models.CharField(max_length=140)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["part", "turn", "about"], name="one_claim_of_a_sort")
        ]

    def __str__(self) -> str:
        return f"{self.about}: {self.said}"
