"""What the table keeps about a learner. The caller holds the learner's lock."""

from typing import Any

from django.db.models import Model

from game.rules.record import record_of
from game.table.models import Participation, Player, StoredMatch


def merge(guest: int, account: int) -> None:
    StoredMatch.objects.played_by(guest).raise_version()
    Player.objects.filter(learner=guest).update(learner=account)


def export(learner: int | None) -> dict[str, Any]:
    return {"games": [_round(part) for part in Participation.objects.of(learner).for_export()]}


def erase(instance: Model, **signal: Any) -> None:
    """Runs before any learner is deleted. A match that has another person stays whole."""
    StoredMatch.objects.played_by(instance.pk).raise_version()
    StoredMatch.objects.with_nobody_but(instance.pk).delete()
    Player.objects.filter(learner=instance.pk).update(
        state=Player.State.GONE, learner=None, name=None, link_seed=None
    )


def _round(part: Any) -> dict[str, Any]:
    stored = part.round
    state, seat = stored.replay(), stored.seat_of(part.player)
    facts = {"id": stored.id, "started": stored.started, "seat": seat, "level": part.level or ""}
    facts |= {"match": stored.match_id, "helped": part.helped, "withdrawals": part.withdrawals}
    if stored.match.is_between_people:
        facts["name"] = part.player.name
    facts |= record_of(state)
    if not state.is_over:
        # The deck of an unfinished round would show the other hands.
        del facts["deck"]
        facts["opening"] = " ".join(map(str, state.board.opening))
        if not stored.match.is_on_one_phone:
            facts["hand"] = str(state.hands[seat])
    return facts
