"""Who finishes ahead of whom."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple


class Criterion(StrEnum):
    """What sides are compared on, in order: each breaks a tie in those before it."""

    TOTAL = "total"
    CARDS = "cards"
    SURS = "surs"
    LAST_CAPTURE = "last-capture"
    SEAT = "seat"


class Finish(NamedTuple):
    total: int
    cards: int
    sur_points: int


class Tie(NamedTuple):
    ahead: int
    behind: int
    broken_by: Criterion


def merits(finish: Finish, side: int, last_capturer: int | None) -> dict[Criterion, int]:
    """A side's figure on each criterion; more is better."""
    return dict(zip(Criterion, (*finish, side == last_capturer, -side), strict=True))


def rank_sides(finishes: Sequence[Finish], last_capturer: int | None) -> list[int]:
    return sorted(
        range(len(finishes)),
        key=lambda side: list(merits(finishes[side], side, last_capturer).values()),
        reverse=True,
    )


def ties(finishes: Sequence[Finish], last_capturer: int | None) -> list[Tie]:
    """Neighbours in the ranking with equal totals, and what parted them."""
    found = []
    for ahead, behind in pairwise(rank_sides(finishes, last_capturer)):
        ours, theirs = (merits(finishes[side], side, last_capturer) for side in (ahead, behind))
        decisive = next(name for name in Criterion if ours[name] != theirs[name])
        if decisive is not Criterion.TOTAL:
            found.append(Tie(ahead, behind, decisive))
    return found
