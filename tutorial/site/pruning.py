from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from game.friends.room import clear_dead_invitations
from game.serving.models import Usage
from game.serving.receipts import clear_old_receipts
from tutorial.learners.personal_data import erase_guests_idle_since


def prune(idle_days: int) -> int:
    """Deletes idle guests, dead invitations, and expired sessions, counts and receipts."""
    since = timezone.localdate() - timedelta(days=idle_days)
    pruned = erase_guests_idle_since(since)
    clear_dead_invitations()
    call_command("clearsessions")
    Usage.objects.ended().delete()
    clear_old_receipts()
    return pruned
