"""The one order of locks: whatever writes a learner's rows takes the learner's own row first."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils.translation import gettext as _

from game.serving.errors import TryLater
from game.serving.pages import STALE


@contextmanager
def writing_for(*learners: int) -> Iterator[None]:
    """A transaction in which nothing else writes for these learners, merges or deletes them."""
    with transaction.atomic():
        if lock_learners(learners) < len(set(learners)):
            message = _("You signed in or deleted your data meanwhile, so that was not saved.")
            raise TryLater(message, STALE)
        yield


def lock_learners(learners: Collection[int]) -> int:
    """Locks them until the transaction ends, and says how many of them still exist."""
    rows = get_user_model().objects.filter(pk__in=learners).order_by("pk")
    # Without `no_key`, PostgreSQL would also hold up whoever saves a row that names one of them,
    # such as a host who moves their seat, and the two could wait for each other.
    return len(rows.select_for_update(no_key=True).values_list("pk"))
