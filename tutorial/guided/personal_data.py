"""What real cards keep about a learner. It hangs on the table's rows."""

from typing import Any

from django.db.models import F

from game.serving.batches import each_of
from tutorial.guided.models import Claim


def export(learner: int | None) -> dict[str, Any]:
    claims = Claim.objects.of(learner).values("turn", "about", "said", game=F("part__round"))
    return {"real_cards": each_of(claims)}
