"""The figures that are kept of a learner's finished rounds."""

from typing import Any

from game.review.models import KeptResults
from game.table.models import Participation


def merge(guest: int, account: int) -> None:
    """They hang on the learner's parts in rounds, which the table hands over."""


def export(learner: int | None) -> dict[str, Any]:
    kept = KeptResults.objects.filter(part__in=Participation.objects.of(learner)).order_by("pk")
    rows = kept.values_list("part__round", "version", "data")
    return {"reviews": [{"game": game, "version": version, **data} for game, version, data in rows]}
