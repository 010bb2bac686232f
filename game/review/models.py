from django.db import models

from game.table.models import Participation


class KeptResults(models.Model):
    """Derived from a finished round, so any row may be deleted: it is worked out again."""

    part = models.OneToOneField(Participation, models.CASCADE, primary_key=True, related_name="+")
    version = models.CharField(max_length=16)
    #: `RoundResults.as_data()`.
    data = models.JSONField()

    def __str__(self) -> str:
        return f"results of part {self.part_id}"
