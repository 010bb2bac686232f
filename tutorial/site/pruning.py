from datetime import timedelta
from math import inf

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from game.friends.models import Invitation
from game.serving.batches import Steps, deleting, write_in_turns
from game.serving.models import Receipt, Usage
from game.serving.receipts import KEPT_FOR
from game.table.models import StoredMatch
from tutorial.circles import personal_data as circles
from tutorial.learners.personal_data import erase_guests_idle_since


def prune(idle_days: int) -> int:
    """Deletes idle guests, dead invitations and circles, and whatever else has expired."""
    pruned = erase_guests_idle_since(timezone.localdate() - timedelta(days=idle_days))

    def steps() -> Steps:
        yield from deleting(StoredMatch.objects.filter(invitation__in=Invitation.objects.dead()))
        yield from circles.prune(timezone.now() - timedelta(days=idle_days))
        yield from deleting(Session.objects.filter(expire_date__lt=timezone.now()))
        yield from deleting(Usage.objects.ended())
        yield from deleting(Receipt.objects.older_than(KEPT_FOR))

    write_in_turns(transaction.atomic, steps, patience=inf)
    return pruned
