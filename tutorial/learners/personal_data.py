"""Merging, exporting and erasing all that is stored about a learner. Each app does its own part."""

from contextlib import suppress
from datetime import date
from typing import Any, Protocol

from game.friends import personal_data as friends
from game.referee import personal_data as referee
from game.review import personal_data as review
from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.table import personal_data as table
from tutorial.exercises import personal_data as exercises
from tutorial.guided import personal_data as guided
from tutorial.learners.models import Learner
from tutorial.lessons import personal_data as lessons
from tutorial.puzzles import personal_data as puzzles

EXPORT_FORMAT = 1
#: Few enough to a transaction that the site's own writes never wait long.
ERASED_AT_ONCE = 20


class Keeper(Protocol):
    def merge(self, guest: int, account: int) -> None: ...

    def export(self, learner: int | None) -> dict[str, Any]: ...


KEEPERS: tuple[Keeper, ...] = (lessons, exercises, table, review, friends, guided, puzzles, referee)


def merge_guest(guest: int, account: int) -> None:
    # A second tap on "Sign in" finds the guest merged already.
    with suppress(TryLater), writing_for(guest, account):
        if Learner.objects.guests().filter(pk=guest).exists():
            for keeper in KEEPERS:
                keeper.merge(guest, account)
            erase(guest)


def erase(learner: int) -> None:
    """Each app's foreign keys say what goes with the learner."""
    with writing_for(learner):
        Learner.objects.filter(pk=learner).delete()


def erase_guests_idle_since(day: date) -> int:
    idle = Learner.objects.guests().idle_since(day).values_list("pk", flat=True)
    erased = 0
    while batch := list(idle[:ERASED_AT_ONCE]):
        with suppress(TryLater), writing_for(*batch):
            # Asked again, since one may have come back or signed up before the lock was taken.
            for guest in idle.filter(pk__in=batch):
                erase(guest)
                erased += 1
    return erased


def export(learner: int | None) -> dict[str, Any]:
    who = Learner.objects.filter(pk=learner or 0).values("name", "joined").first()
    exported: dict[str, Any] = {"format": EXPORT_FORMAT, "learner": who}
    for keeper in KEEPERS:
        exported |= keeper.export(learner)
    return exported
