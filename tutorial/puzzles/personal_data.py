"""What the puzzles keep about a learner."""

from typing import Any

from tutorial.puzzles.glicko import Rating
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt

RATING_FIELDS = ("rating", "deviation", "volatility", "change")


def merge(guest: int, account: int) -> None:
    brings_answers = PuzzleAttempt.objects.answered_by(guest).exists()
    _keep_the_first_attempts(guest, account)
    _keep_the_further_positions(guest, account)
    for model in (PuzzleAttempt, OwnPosition):
        model.objects.filter(learner=guest).update(learner=account)
    if brings_answers:
        _rate_afresh(account)


def export(learner: int | None) -> dict[str, Any]:
    attempts = PuzzleAttempt.objects.of(learner).order_by("pk")
    positions = OwnPosition.objects.of(learner).order_by("pk")
    return {
        "puzzle_attempts": list(
            attempts.values(
                *("code", "sitting", "theme", "moves", "hinted", "right", "answered_at"),
                *("puzzle_rating", *RATING_FIELDS),
            )
        ),
        "own_positions": list(
            positions.values("code", "played", "theme", "sittings", "right_in_a_row", "due_on")
        ),
    }


def _keep_the_first_attempts(guest: int, account: int) -> None:
    """Of two goes at one puzzle, the later knew the answer. An unfinished one comes last."""
    guests = PuzzleAttempt.objects.of(guest)
    for ours in PuzzleAttempt.objects.of(account).filter(code__in=guests.values("code")):
        if theirs := guests.filter(code=ours.code, sitting=ours.sitting).first():
            max(theirs, ours, key=_lateness).delete()


def _lateness(attempt: PuzzleAttempt) -> tuple[float, bool]:
    when = attempt.answered_at.timestamp() if attempt.answered_at else float("inf")
    return when, not attempt.hinted


def _keep_the_further_positions(guest: int, account: int) -> None:
    guests = OwnPosition.objects.of(guest)
    for ours in OwnPosition.objects.of(account).filter(code__in=guests.values("code")):
        min(guests.get(code=ours.code), ours, key=lambda each: each.sittings).delete()


def _rate_afresh(learner: int) -> None:
    """As if one person had given both histories' answers, in the order in which they were given."""
    attempts, rating = list(PuzzleAttempt.objects.rated(learner)), Rating()
    for attempt in attempts:
        rating = attempt.rate(rating)
    PuzzleAttempt.objects.bulk_update(attempts, RATING_FIELDS, batch_size=100)
