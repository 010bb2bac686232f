"""What circles keep about a learner. A file never lets anyone in, so none of it is loaded."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, Model, OuterRef
from django.utils import timezone

from game.serving.batches import Steps, each_of, in_batches
from tutorial.circles import membership
from tutorial.circles.membership import Roster
from tutorial.circles.models import Circle, Lineup, Member, Place, Result

REQUEST_LASTS = timedelta(days=30)


def _rosters_of(learner: int) -> list[Roster]:
    own = Circle.objects.filter(pk__in=Member.objects.of(learner).values("circle"))
    return [membership.locked(each.pk) for each in own.lock()]


def hand_over(guest: int, account: int) -> None:
    """The caller holds both learners' locks.

    Two members of one circle are two people, as when a child signs in on a grandmother's phone. So
    the guest's place stays, under its name and with its results, for whoever asks for it next.
    """
    for roster in _rosters_of(guest):
        theirs, own = roster.of(guest), roster.of(account)
        if theirs is None:
            continue
        if own and own.is_inside and theirs.is_inside:
            if theirs.is_keeper:
                roster.hand_on(own)
            theirs.lineups.update(scorer=own)
            Member.objects.filter(pk=theirs.pk).update(learner=None, last_seen=None)
        elif own and not theirs.is_inside:
            theirs.delete()
        else:
            roster.circle.members.of(account).delete()
            Member.objects.filter(pk=theirs.pk).update(learner=account)


def leave_every_circle(instance: Model, **signal: Any) -> None:
    """Runs before any learner is deleted, by whatever means."""
    for roster in _rosters_of(instance.pk):
        if own := roster.of(instance.pk):
            roster.remove(own)


def export(learner: int | None) -> dict[str, Any]:
    """It names nobody else."""
    own = Member.objects.of(learner).order_by("pk")
    about = ("state", "is_keeper", "name", "face", "joined", "last_seen", "played", "won")
    places = Place.objects.filter(member__in=own).order_by("pk")
    result = (f"result__{each}" for each in ("circle", "way", "ended", "is_struck_out"))
    lineups = Lineup.objects.filter(scorer__in=own).order_by("pk")
    return {
        "circles": each_of(own.values("circle", "circle__name", *about)),
        "results_in_circles": each_of(places.values(*result, "has_won")),
        "lineups": each_of(lineups.values("scorer__circle", "since")),
    }


def prune(idle_since: datetime) -> Steps:
    """Deletes old requests, and circles that have no results and that nobody comes to.

    A circle with results lasts as long as any of its people do.
    """
    unanswered = Member.objects.exclude(state__in=(Member.State.INSIDE, Member.State.GONE))
    for batch in in_batches(unanswered.filter(joined__lt=timezone.now() - REQUEST_LASTS)):
        Circle.objects.filter(pk__in=batch.values("circle")).lock()
        batch.delete()
        yield
    is_visited = Exists(Member.objects.filter(circle=OuterRef("pk"), last_seen__gte=idle_since))
    is_in_use = Exists(Result.objects.filter(circle=OuterRef("pk"))) | is_visited
    idle = Circle.objects.filter(~is_in_use, made__lt=idle_since)
    for circles in in_batches(idle.exclude(called_at__gte=idle_since), 20):
        circles.lock()
        circles.delete()
        yield
