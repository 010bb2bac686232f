"""How an app reads its part of the file from "Download my data". It believes none of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Generic

from django.utils import timezone

from game.serving.facts import Fact, Facts

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

#: The whole file, or one of its entries, as JSON gives it.
Data = dict[str, Any]
#: What comes of treating any JSON as if it had the right shape.
MISSHAPEN = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)
EARLIEST, LATEST = datetime(2020, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


class Impossible(Exception):
    """An entry can be read, and cannot be true. The message tells the reader why."""


@dataclass(frozen=True)
class Section(Generic[Fact]):
    """One list in the file."""

    name: str
    title: "StrOrPromise"
    facts: Facts[Fact]
    #: The facts in an entry. It raises `Impossible`, or any of `MISSHAPEN`.
    read: Callable[[Any], Iterable[Fact]]
    #: What is too slow for `read`, and so is done only for the facts that are news.
    check: Callable[[Fact], None] = lambda fact: None
    #: The entries, if they need something from the rest of the file.
    entries: Callable[[list[Data], Data], Iterable[Any]] = lambda listed, file: listed
    #: Where a learner may keep only so many.
    room: "Room[Fact] | None" = None


@dataclass(frozen=True)
class Room(Generic[Fact]):
    #: For a learner.
    left: Callable[[int], int]
    refusal: "StrOrPromise"
    taken_by: Callable[[Fact], int] = lambda fact: 1


def with_their_learner(listed: list[Data], file: Data) -> Iterable[tuple[Data, Data]]:
    """For entries with no time of their own, which are dated from when the learner joined."""
    return ((each, file["learner"]) for each in listed)


def require(is_so: object) -> None:
    if not is_so:
        raise ValueError("misshapen")


def number(value: Any, most: int = 1_000_000) -> int:
    require(type(value) is int and 0 <= value <= most)
    return int(value)


def flag(value: Any) -> bool:
    require(type(value) is bool)
    return bool(value)


def text(value: Any, longest: int) -> str:
    """No database takes a NUL, or half of a surrogate pair."""
    require(b"\0" not in value.encode() and len(value) <= longest)
    return str(value)


def moment(value: Any) -> datetime:
    read = datetime.fromisoformat(value)
    require(EARLIEST < read < LATEST)
    return read


def past_moment(value: Any) -> datetime:
    """What a wrong clock has put in the future happened by now."""
    return min(moment(value), timezone.now())


def as_in_a_file(stored: datetime) -> datetime:
    """A file keeps whole milliseconds."""
    return stored.replace(microsecond=stored.microsecond // 1000 * 1000)
