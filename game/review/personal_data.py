"""The figures that are kept of a learner's finished rounds. They hang on the table's rows."""

from typing import Any

from game.review.models import KeptResults
from game.serving.batches import each_of
from game.table.models import Participation

#: Each has figures for 24 moves.
REVIEWS_AT_ONCE = 25


def export(learner: int | None) -> dict[str, Any]:
    kept = KeptResults.objects.filter(part__in=Participation.objects.of(learner)).order_by("pk")
    rows = each_of(kept.values_list("part__round", "version", "data"), REVIEWS_AT_ONCE)
    return {"reviews": ({"game": game, "version": version, **data} for game, version, data in rows)}
