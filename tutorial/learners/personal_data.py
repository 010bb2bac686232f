"""Taking in, exporting and erasing what is stored about a learner. Each app does its own part."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime
from functools import partial
from math import inf
from time import sleep
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.friends import personal_data as friends
from game.referee import personal_data as referee
from game.review import personal_data as review
from game.serving.batches import PATIENCE, PAUSE, Steps, write_in_turns
from game.serving.data_files import as_in_a_file
from game.serving.errors import TryLater
from game.serving.facts import Facts
from game.serving.locks import lock_learners
from game.serving.pages import STALE
from game.table import personal_data as table
from tutorial.circles import personal_data as circles
from tutorial.evenings import personal_data as evenings
from tutorial.exercises import personal_data as exercises
from tutorial.exercises.models import Standing
from tutorial.guided import personal_data as guided
from tutorial.learners.models import ErasedPhone, Learner, Phone
from tutorial.lessons import personal_data as lessons
from tutorial.puzzles import personal_data as puzzles
from tutorial.questions import personal_data as questions

#: Each release has only added fields, so one reader serves them all.
EXPORT_FORMAT = 1
GUESTS_ERASED_AT_ONCE = 50

_FACTS: Sequence[Facts[Any]] = (
    *lessons.FACTS,
    *exercises.FACTS,
    *puzzles.FACTS,
    *table.FACTS,
    *referee.FACTS,
    *evenings.FACTS,
)
#: The apps in which a learner may have any number of rows. Others' rows are few, or hang on these.
_LARGE = (questions, exercises, table, referee, evenings)
_EXPORTING = (
    lessons,
    exercises,
    table,
    review,
    friends,
    guided,
    puzzles,
    referee,
    circles,
    evenings,
)


class _NoLonger(Exception):
    """Another request has merged, deleted or changed a learner meanwhile."""


def taking_in(
    learner: int,
    batches: Callable[[Facts[Any]], Iterable[Sequence[Any]]],
    records: Callable[[], Standing],
    news: Counter[Facts[Any]] | None = None,
) -> Steps:
    """Gives a learner the `batches` of each kind of fact, and works their totals out again.

    `records` gives the streaks and skills that come with them. `news` counts what was new.
    """
    for facts in _FACTS:
        for batch in batches(facts):
            taken = facts.take_in(learner, batch)
            if news is not None:
                news[facts] += len(taken)
            yield
        yield from facts.settle(learner)
    exercises.join_records(learner, records())


def merge_guest(guest: int, account: int) -> None:
    """If it is cut short, the guest keeps what has not moved, and the next sign-in moves that."""

    def steps() -> Steps:
        Phone.objects.filter(learner=guest).update(learner=account)
        yield from table.follow_moved_seats(guest, account)
        records = partial(Standing.objects.of, guest)
        yield from taking_in(account, lambda facts: facts.batches_of(guest), records)
        circles.hand_over(guest, account)

    lock = partial(_while_among, Learner.objects.guests(), [guest], account)
    # A second tap on "Sign in" finds the guest merged already.
    with suppress(_NoLonger):
        write_in_turns(lock, steps, Learner.objects.filter(pk=guest).delete)


def erase(learner: int) -> None:
    # A second tap finds the learner deleted already.
    with suppress(_NoLonger):
        _erase(Learner.objects.all(), [learner], is_asked_for=True)


def erase_guests_idle_since(day: date) -> int:
    idle, erased = Learner.objects.guests().idle_since(day), 0
    while batch := list(idle.values_list("pk", flat=True)[:GUESTS_ERASED_AT_ONCE]):
        # One may come back or sign up before the lock is taken.
        with suppress(_NoLonger):
            _erase(idle, batch, patience=inf)
            erased += len(batch)
        sleep(PAUSE)
    return erased


def export(learner: int | None) -> Iterator[str]:
    """JSON, in pieces that are read from the database as they are asked for. A row is a line."""
    who = Learner.objects.filter(pk=learner or 0).values("name", "joined")
    is_stored = (known := who.first()) is not None
    yield f'{{\n"format": {EXPORT_FORMAT},\n"learner": {as_json(known)}'
    if phones := list(Phone.objects.filter(learner=learner or 0).values("first_synced")):
        yield f',\n"phones": {as_json(phones)}'
    for app in _EXPORTING:
        for name, value in app.export(learner).items():
            yield f',\n"{name}": '
            yield from _as_json_list(value) if isinstance(value, Iterator) else [as_json(value)]
    if is_stored and not who.exists():
        message = _("You signed in or deleted your data meanwhile, so the download was stopped.")
        raise TryLater(message, STALE)
    yield "\n}\n"


def _erase(
    among: QuerySet[Learner],
    learners: list[int],
    patience: float = PATIENCE,
    *,
    is_asked_for: bool = False,
) -> None:
    """Foreign keys would take it all with the learner, but in one long transaction."""

    def steps() -> Steps:
        if is_asked_for:
            # A guest who was only idle may still have it all on a phone, and loses none of that.
            phones = Phone.objects.filter(learner__in=learners)
            ErasedPhone.objects.bulk_create(ErasedPhone(key=each.key) for each in phones)
            phones.delete()
        for learner in learners:
            for app in _LARGE:
                yield from app.erase(learner)

    lock = partial(_while_among, among, learners)
    write_in_turns(lock, steps, Learner.objects.filter(pk__in=learners).delete, patience=patience)


@contextmanager
def _while_among(among: QuerySet[Learner], learners: list[int], *others: int) -> Iterator[None]:
    with transaction.atomic():
        are_all_there = lock_learners([*learners, *others]) == len({*learners, *others})
        if not are_all_there or among.filter(pk__in=learners).count() < len(learners):
            raise _NoLonger
        yield


def _as_json_list(rows: Iterator[Any]) -> Iterator[str]:
    yield "["
    for number, row in enumerate(rows):
        yield f"{',' if number else ''}\n {as_json(row)}"
    yield "]"


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        """Django writes 05.0004 seconds as "05.000", and that as "05" once it has been loaded."""
        return super().default(as_in_a_file(o) if isinstance(o, datetime) else o)


def as_json(value: Any) -> str:
    return json.dumps(value, cls=_Encoder, ensure_ascii=False)
