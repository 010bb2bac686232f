"""Filling the database with made-up history."""

from datetime import timedelta

from django.utils import timezone

from tutorial.exercises.attempts import rebuild_standing
from tutorial.exercises.models import Attempt


def repeat_attempts(learner: int, total: int) -> None:
    """Copies a learner's attempts until there are `total`, all in the days that the chart shows."""
    originals = list(Attempt.objects.filter(learner=learner).values())
    copies = []
    for number in range(total - len(originals)):
        when = timezone.now() - timedelta(minutes=number)
        copy = originals[number % len(originals)] | {"id": None, "question_id": f"copy {number}"}
        copies.append(Attempt(**copy | {"answered_at": when, "day": timezone.localdate(when)}))
    Attempt.objects.bulk_create(copies, batch_size=500)
    rebuild_standing(learner)
