"""What real cards keep about a learner."""

from typing import Any

from django.db.models import F

from tutorial.guided.models import Claim


def merge(guest: int, account: int) -> None:
    """Claims belong to a seat, which the table hands over."""


def export(learner: int | None) -> dict[str, Any]:
    claims = Claim.objects.of(learner).values("turn", "about", "said", game=F("part__round"))
    return {"real_cards": list(claims)}
