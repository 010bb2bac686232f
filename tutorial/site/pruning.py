from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from game.web.models import Usage
from tutorial.learners.models import Learner

#: Few enough to a transaction that the site's own writes never wait long.
BATCH = 100


def prune(idle_days: int) -> int:
    """Deletes long-idle guests, and expired sessions and rate counts. Accounts always stay."""
    since = timezone.localdate() - timedelta(days=idle_days)
    idle = Learner.objects.filter(name_key=None, last_active__lt=since)
    pruned = 0
    while batch := list(idle.values_list("pk", flat=True)[:BATCH]):
        pruned += idle.filter(pk__in=batch).delete()[1].get(Learner._meta.label, 0)
    call_command("clearsessions")
    Usage.objects.filter(ends__lt=timezone.now()).delete()
    return pruned
