"""What the puzzles keep about a learner."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet

from game.serving.batches import BATCH, Steps, deleting, each_of, in_batches, updating
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt

RATING_FIELDS = ("rating", "deviation", "volatility", "change")


def merge(guest: int, account: int) -> Steps:
    """The attempts move last, so that a merge which is cut short is rated again by the next."""
    for positions in in_batches(OwnPosition.objects.of(guest)):
        _keep_the_further_positions(positions, account)
        positions.update(learner=account)
        yield
    guests = PuzzleAttempt.objects.of(guest)
    first, last = guests.aggregate(Min("answered_at"), Max("answered_at")).values()
    for attempts in in_batches(guests):
        _keep_the_first_attempts(attempts, account)
        yield
    if first:
        yield from _rate_afresh(guest, account, since=first)
    # What either has done between two steps is not settled or rated yet, so it waits.
    twin = PuzzleAttempt.objects.of(account).filter(
        code=OuterRef("code"), sitting=OuterRef("sitting")
    )
    is_rated = Q(answered_at=None) | Q(answered_at__lte=last) if last else Q(answered_at=None)
    yield from updating(guests.filter(is_rated, ~Exists(twin)), learner=account)


def erase(learner: int) -> Steps:
    yield from deleting(PuzzleAttempt.objects.of(learner))
    yield from deleting(OwnPosition.objects.of(learner))


def export(learner: int | None) -> dict[str, Any]:
    attempts = PuzzleAttempt.objects.of(learner).order_by("pk")
    positions = OwnPosition.objects.of(learner).order_by("pk")
    return {
        "puzzle_attempts": each_of(
            attempts.values(
                *("code", "sitting", "theme", "moves", "hinted", "right", "answered_at"),
                *("puzzle_rating", *RATING_FIELDS),
            )
        ),
        "own_positions": each_of(
            positions.values("code", "played", "theme", "sittings", "right_in_a_row", "due_on")
        ),
    }


def _keep_the_first_attempts(guests: QuerySet[PuzzleAttempt], account: int) -> None:
    """Of two goes at one puzzle, the later knew the answer. An unfinished one comes last."""
    theirs = {(attempt.code, attempt.sitting): attempt for attempt in guests}
    later = [
        max(twin, ours, key=_lateness).pk
        for ours in PuzzleAttempt.objects.of(account).filter(code__in=[code for code, _ in theirs])
        if (twin := theirs.get((ours.code, ours.sitting)))
    ]
    PuzzleAttempt.objects.filter(pk__in=later).delete()


def _lateness(attempt: PuzzleAttempt) -> tuple[float, bool]:
    when = attempt.answered_at.timestamp() if attempt.answered_at else float("inf")
    return when, not attempt.hinted


def _keep_the_further_positions(guests: QuerySet[OwnPosition], account: int) -> None:
    theirs = {position.code: position for position in guests}
    shared = OwnPosition.objects.of(account).filter(code__in=theirs)
    behind = [min(theirs[ours.code], ours, key=lambda each: each.sittings).pk for ours in shared]
    OwnPosition.objects.filter(pk__in=behind).delete()


def _rate_afresh(guest: int, account: int, since: datetime) -> Steps:
    """As if one person had given both histories' answers, in the order in which they were given."""
    both = PuzzleAttempt.objects.filter(learner__in=[guest, account], rating__isnull=False)
    rating = PuzzleAttempt.objects.filter(answered_at__lt=since).rating_of(account)
    left = both.filter(answered_at__gte=since)
    while attempts := list(left.order_by("answered_at", "pk")[:BATCH]):
        for attempt in attempts:
            rating = attempt.rate(rating)
        # Several times quicker than `bulk_update`, which builds a CASE for every field.
        PuzzleAttempt.objects.bulk_create(
            attempts, update_conflicts=True, unique_fields=["id"], update_fields=RATING_FIELDS
        )
        at, key = attempts[-1].answered_at, attempts[-1].pk
        left = both.filter(answered_at__gte=at).exclude(answered_at=at, pk__lte=key)
        yield
