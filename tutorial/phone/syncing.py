"""The phone's half of a sync: what to send next, and what to make of the reply.

It sends its changes first. Then it compares its marks with the server's, and takes the server's
version of whatever differs. It sends nothing itself: the service worker carries each message.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F, QuerySet, Sum

from game.serving.data_files import MISSHAPEN, Data, Impossible
from tutorial.exercises.models import Standing
from tutorial.learners import reminder
from tutorial.learners.middleware import key_of
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import as_json
from tutorial.phone.kinds import GROUPS, KINDS, MOST_WEIGHT, Arrival, Kind, Part
from tutorial.phone.models import Copy, Tracked
from tutorial.phone.receiving import FORMAT, STANDING_FIELDS
from tutorial.puzzles import personal_data as puzzles

#: To the rest of the site, the copy's one learner is the guest who has this cookie.
GUEST = "0" * 43
#: A parcel is closed once it has this many bytes, so that a poor network gets it through.
PARCEL_BYTES = 40_000


def own_learner() -> Learner:
    return Learner.objects.get_or_create(guest_key=key_of(GUEST), defaults={"password": "!"})[0]


def watch_changes() -> None:
    """Triggers note a change in the transaction that makes it, by whatever code."""
    with connection.cursor() as cursor:
        for number, trigger in enumerate(_triggers()):
            cursor.execute(f"CREATE TRIGGER noting_{number} {trigger}")


def stop_watching() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
        for (name,) in cursor.fetchall():
            cursor.execute(f"DROP TRIGGER {name}")


def _triggers() -> Iterator[str]:
    for kind in KINDS.values():
        for model, key, fields in kind.watched:
            columns = {each.name: f'"{each.column}"' for each in model._meta.concrete_fields}
            updating = f"UPDATE OF {', '.join(columns[each] for each in fields)}"
            for event, row in (("INSERT", "NEW"), (updating, "NEW"), ("DELETE", "OLD")):
                yield f"""AFTER {event} ON {model._meta.db_table} BEGIN
                    INSERT INTO {Tracked._meta.db_table} (kind, key, is_changed)
                    VALUES ('{kind.name}', {row}.{columns[key]}, TRUE)
                    ON CONFLICT DO UPDATE SET is_changed = TRUE;
                END"""


def clear() -> None:
    """Leaves nothing of the learner's, not even in the database's unused pages."""
    stop_watching()
    tables = connection.introspection.django_table_names()
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    watch_changes()


def look_soon() -> None:
    Copy.objects.filter(must_look=False).update(must_look=True)


@transaction.atomic
def next_message(open_pages: Collection[UUID] = ()) -> str | None:
    """None if there is nothing to say. `open_pages` are the ids in the open tabs' addresses."""
    copy, learner = Copy.here(), own_learner()
    if not copy.outbox and (changes := _changes(learner.pk)):
        copy.parcel, copy.outbox = copy.parcel + 1, changes
        copy.save()
    wants = {} if copy.outbox else _wants(learner.pk, open_pages)
    looks = (copy.must_look or copy.is_locked) and not (copy.outbox or wants)
    if not (copy.outbox or wants or looks):
        list(puzzles.ATTEMPTS.settle(learner.pk))
        Copy.objects.filter(is_behind=True).update(is_behind=False)
        return None
    message = {"format": FORMAT, "phone": copy.secret, "account": learner.name}
    message |= {"has_synced": copy.has_synced, "parcel": copy.parcel, "changes": copy.outbox}
    return as_json(message | {"wants": wants, "sums": _sums() if looks else None})


def _changes(learner: int) -> list[Data]:
    changes, weight, size = [], 0, 0
    for kind in KINDS.values():
        waiting = Tracked.objects.filter(kind=kind.name, is_changed=True).order_by("pk")
        rows = list(waiting[: (MOST_WEIGHT - weight) // kind.weight])
        parts = kind.parts(learner, [row.key for row in rows]) if rows else {}
        packed = []
        for row in rows:
            change = {"kind": kind.name, "key": row.key, "base": row.base}
            if size < PARCEL_BYTES:
                changes.append(json.loads(text := as_json(change | {"part": parts.get(row.key)})))
                weight, size = weight + kind.weight, size + len(text)
                packed.append(row.pk)
        if packed:
            Tracked.objects.filter(pk__in=packed).update(is_changed=False)
        if waiting.exists():
            break
    return changes


def _wants(learner: int, open_pages: Collection[UUID]) -> dict[str, list[str]]:
    """A game or a sheet that has parted from the server's is left alone while it is open."""
    wants, weight = {}, 0
    for kind in KINDS.values():
        wanted = Tracked.objects.filter(kind=kind.name, is_wanted=True)
        if wanted.exists():
            wanted = wanted.exclude(base=None, key__in=kind.open_at(learner, open_pages))
            most = (MOST_WEIGHT - weight) // kind.weight
            if keys := list(wanted.order_by("pk").values_list("key", flat=True)[:most]):
                wants[kind.name], weight = keys, weight + len(keys) * kind.weight
    return wants


def _sums() -> list[int]:
    sums = dict(_with_groups().values_list("group").annotate(Sum("latest")))
    return [sums.get(group, 0) for group in range(GROUPS)]


def _with_groups() -> QuerySet[Any]:
    return Tracked.objects.exclude(latest=None).annotate(group=F("latest") % GROUPS)


def take_reply(reply: Data) -> bool:
    """Says whether it is worth sending another message now."""
    copy, state = Copy.here(), reply["state"]
    if state == "erased" or (state == "another's" and not copy.has_something_to_lose):
        clear()
        return True
    with transaction.atomic():
        copy.is_locked = state == "another's"
        if not copy.is_locked:
            _take_cookies(copy, reply["cookies"])
        if state == "nobody's":
            copy.must_look = False
        elif state == "forgotten":
            _begin_again(copy)
        elif state == "synced":
            _take(copy, reply)
        copy.save()
    return not copy.is_locked


def _take_cookies(copy: Copy, cookies: dict[str, str]) -> None:
    """With the browser's own CSRF secret, a form that is drawn here can be sent to the server."""
    if reminder.COOKIE in cookies:
        cookies[reminder.COOKIE] = str(own_learner().pk)
    secret = {settings.CSRF_COOKIE_NAME: cookies[settings.CSRF_COOKIE_NAME]}
    copy.cookies = cookies | copy.cookies | secret


def _begin_again(copy: Copy) -> None:
    """The server has lost track, so it is offered everything, as by a phone that it never knew."""
    copy.has_synced, copy.must_look, copy.outbox = False, True, []
    Tracked.objects.update(base=None, latest=None, is_changed=True, is_wanted=False)


def _take(copy: Copy, reply: Data) -> None:
    learner = own_learner()
    if reply["account"] != learner.name:
        copy.must_look = copy.is_behind = True
    learner.name, learner.recovery_seed = reply["account"], "?" * reply["has_an_unkept_code"]
    learner.save()
    copy.has_synced, copy.has_games_with_friends = True, reply["has_games_with_friends"]
    if reply["receipts"]:
        _take_receipts(copy, reply["receipts"])
    _take_facts(learner.pk, reply["facts"])
    if "groups" in reply:
        copy.must_look = reply["has_more_groups"]
        _compare(reply["groups"])
    if not Tracked.objects.filter(kind=KINDS["answer"].name, is_changed=True).exists():
        standing = {field: reply["standing"][field] for field in STANDING_FIELDS}
        Standing(learner=learner, **standing).save()


def _take_receipts(copy: Copy, receipts: list[Data]) -> None:
    for change, receipt in zip(copy.outbox, receipts, strict=True):
        row = Tracked.objects.filter(kind=change["kind"], key=change["key"])
        mark, is_agreed = receipt["mark"], receipt["is_agreed"]
        if receipt["refusal"]:
            row.update(latest=mark, is_wanted=False, refusal=receipt["refusal"])
        elif mark is None and change["base"] is not None and KINDS[change["kind"]].can_be_deleted:
            # Its base stays, so that whatever has been added to it since is dropped too.
            row.update(latest=None, is_wanted=True, refusal="")
        else:
            is_wanted = receipt["was_mended"] or not is_agreed
            row.update(
                base=mark if is_agreed else None, latest=mark, is_wanted=is_wanted, refusal=""
            )
            # Ours may have been kept under another key.
            copy.must_look |= not is_agreed
    copy.outbox = []


def _take_facts(learner: int, facts: list[Data]) -> None:
    by_kind: dict[Kind, dict[str, Data]] = defaultdict(dict)
    for each in facts:
        by_kind[KINDS[each["kind"]]][each["key"]] = each
    for kind, sent in by_kind.items():
        # What has changed here meanwhile goes to the server first.
        rows = list(Tracked.objects.filter(kind=kind.name, key__in=sent, is_changed=False))
        gone = [row.key for row in rows if sent[row.key]["mark"] is None]
        arrivals = {row.key: _read(kind, sent[row.key]) for row in rows}
        kind.remove(learner, gone)
        kind.put(learner, [each for each in arrivals.values() if each and each.key not in gone])
        for row in rows:
            row.latest, row.is_wanted, row.refusal = sent[row.key]["mark"], False, ""
            row.base = row.latest if arrivals[row.key] else None
        _save(rows)
        Tracked.objects.filter(kind=kind.name, key__in=gone).delete()


def _read(kind: Kind, sent: Data) -> Arrival | None:
    """None for what only a later release can read. That one asks for it again."""
    with suppress(Impossible, *MISSHAPEN):
        return kind.read(sent["key"], Part(*sent["part"]))
    return None


def note_the_release(release: str) -> None:
    """A new one may read what the last could not, and its server may take what was refused."""
    if Copy.here().release != release:
        Tracked.objects.filter(base=None, latest__isnull=False, refusal="").update(is_wanted=True)
        Tracked.objects.exclude(refusal="").update(is_changed=True)
        Copy.objects.update(release=release)


def _compare(groups: dict[str, list[tuple[str, str, int]]]) -> None:
    marks = {(kind, key): mark for group in groups.values() for kind, key, mark in group}
    known = _with_groups().filter(group__in=list(map(int, groups)))
    for row in known:
        if (mark := marks.pop((row.kind, row.key), None)) == row.latest:
            continue
        if mark is None and row.kind in KINDS and not KINDS[row.kind].can_be_deleted:
            row.base, row.is_changed = None, True
        else:
            row.is_wanted = True
        row.latest = mark
        row.save()
    news = [
        Tracked(kind=kind, key=key, latest=mark, is_wanted=True)
        for (kind, key), mark in marks.items()
    ]
    _save(news, ["latest", "is_wanted"])


def _save(rows: list[Tracked], fields: Collection[str] = ()) -> None:
    fields = fields or ("base", "latest", "is_changed", "is_wanted", "refusal")
    for row in rows:
        row.pk = None
    Tracked.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["kind", "key"], update_fields=fields
    )
