"""The server's half of a sync. It believes nothing that a phone sends."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from game.serving import limits
from game.serving.batches import Steps, write_in_turns
from game.serving.data_files import EARLIEST, MISSHAPEN, Data, Impossible, number, require, text
from game.serving.locks import writing_for
from game.serving.requests import SiteRequest
from game.table.models import Player, StoredMatch
from tutorial.exercises.models import Standing
from tutorial.learners.credentials import name_key
from tutorial.learners.loading import refusal_of
from tutorial.learners.middleware import key_of
from tutorial.learners.models import ErasedPhone, Learner, Phone
from tutorial.learners.personal_data import merge_guest
from tutorial.phone.kinds import GROUPS, KINDS, MOST_WEIGHT, Arrival, Kind, Part
from tutorial.puzzles import personal_data as puzzles
from tutorial.questions.models import WAITS, Source

FORMAT = 1
#: A reply lists whole groups, until it has this many marks.
MARKS_AT_ONCE = 1500
STANDING_FIELDS = ("score", "streak", "best_streak", "answered", "skills")
_TIMES = {"started", "answered_at", "done_at", "passed_at", "missed_at", "played_at", "at"}


@dataclass
class Change:
    kind: Kind
    key: str
    #: The mark of the version that it went on from.
    base: int | None
    #: None if the phone no longer has the fact.
    part: Part | None
    arrival: Arrival | None = None
    refusal: str = ""
    was_mended: bool = False


@dataclass
class Message:
    phone: str
    #: The name of the account that the phone takes itself to hold.
    account: str
    has_synced: bool
    parcel: int
    changes: list[Change]
    wants: dict[Kind, list[str]]
    #: Of the marks that the phone knows, by group, if it asks what has changed.
    sums: list[int] | None


def read_message(sent: Data) -> Message:
    """Raises any of `MISSHAPEN`, or `Impossible` if it is past a limit."""
    require(sent["format"] == FORMAT and len(sent["phone"]) >= 32)
    changes = [
        Change(
            kind := KINDS[each["kind"]],
            _key(kind, each["key"]),
            None if each["base"] is None else number(each["base"], 2**53),
            each["part"] and Part(*each["part"]),
        )
        for each in sent["changes"]
    ]
    require(len({(each.kind, each.key) for each in changes}) == len(changes))
    wants = {
        KINDS[name]: [_key(KINDS[name], key) for key in keys]
        for name, keys in sent["wants"].items()
    }
    wanted = sum(kind.weight * len(keys) for kind, keys in wants.items())
    if max(wanted, sum(each.kind.weight for each in changes)) > MOST_WEIGHT:
        raise Impossible(_("One message may hold a hundred answers, or ten games or score sheets."))
    require(sent["sums"] is None or (type(sent["sums"]) is list and len(sent["sums"]) == GROUPS))
    return Message(
        key_of(text(sent["phone"], 64)),
        text(sent["account"], 200),
        bool(sent["has_synced"]),
        number(sent["parcel"], 2**31 - 1),
        changes,
        wants,
        sent["sums"],
    )


def _key(kind: Kind, stated: Any) -> str:
    require(re.fullmatch(kind.key_pattern, stated))
    return str(stated)


def reply_to(request: SiteRequest, message: Message) -> Data:
    if ErasedPhone.objects.filter(key=message.phone).exists():
        return {"state": "erased"}
    phone = Phone.objects.filter(key=message.phone).select_related("learner").first()
    if not _may_sync(request, message, phone):
        return {"state": "another's"}
    if not (phone or request.find_learner() or message.changes or message.has_synced):
        return {"state": "nobody's"}
    if phone is None:
        limits.NEW_PHONES.count_or_refuse(limits.address_of(request))
    learner = request.ensure_learner()
    limits.SYNCS.count_or_refuse(learner)
    if phone and phone.learner_id != learner:
        # The browser has lost its guest's cookie, and the copy's secret shows who that was.
        merge_guest(phone.learner_id, learner)

    # It may have been pruned, or restored from a backup.
    answered = message.parcel - bool(message.changes)
    if message.has_synced and (phone is None or phone.parcel < answered):
        return {"state": "forgotten"}
    if phone is None or phone.parcel < message.parcel:
        phone = _take(learner, message)
    return {
        "state": "synced",
        "receipts": phone.receipts if message.changes and phone.parcel == message.parcel else [],
        "facts": list(_wanted(learner, message.wants)),
        **(_differences(learner, message.sums) if message.sums else {}),
        **_about(learner),
    }


def _may_sync(request: SiteRequest, message: Message, phone: Phone | None) -> bool:
    """What an account has on a phone goes only to that account, and only while it is signed in."""
    if phone:
        return phone.learner.is_guest or phone.learner_id == request.find_learner()
    signed_in = request.user.name_key if isinstance(request.user, Learner) else None
    return not message.account or name_key(message.account) == signed_in


def _take(learner: int, message: Message) -> Phone:
    """Checking may search, so it comes before the lock."""
    _mend_the_clock(message.changes)
    _check(learner, message.changes)

    def steps() -> Steps:
        phone, is_new = Phone.objects.get_or_create(
            key=message.phone, defaults={"learner_id": learner}
        )
        if is_new:
            newest_first = Phone.objects.filter(learner=learner).order_by("-first_synced")
            Phone.objects.filter(
                key__in=[each.key for each in newest_first[limits.MOST_PHONES :]]
            ).delete()
        if is_new or phone.parcel < message.parcel:
            phone.parcel, phone.receipts = message.parcel, _store(learner, message.changes)
            phone.save()
        yield
        if any(each.kind is KINDS["answer"] for each in message.changes):
            yield from puzzles.ATTEMPTS.settle(learner)

    write_in_turns(partial(writing_for, learner), steps)
    return Phone.objects.filter(key=message.phone).first() or Phone()


def _check(learner: int, changes: list[Change]) -> None:
    room: dict[Kind, int] = {}
    for change in changes:
        if change.part is None:
            continue
        try:
            arrival = change.kind.read(change.key, change.part)
            change.kind.check(arrival)
            if limit := arrival.section.room:
                if change.kind not in room:
                    room[change.kind] = limit.left(learner)
                is_new = not change.kind.among(learner, [change.key]).exists()
                room[change.kind] -= limit.taken_by(arrival.fact) if is_new else 0
                if room[change.kind] < 0:
                    raise Impossible(str(limit.refusal))
            change.arrival = arrival
        except (Impossible, *MISSHAPEN) as error:
            why = error.args[0] if isinstance(error, Impossible) else _("It arrived damaged.")
            change.refusal = refusal_of(change.kind.sections[0], change.part.entries, why)


def _store(learner: int, changes: list[Change]) -> list[Data]:
    receipts = {}
    for kind in KINDS.values():
        if not (own := {each.key: each for each in changes if each.kind is kind}):
            continue
        before, successors, others, deleted = kind.marks(learner, own), [], [], []
        for key, change in own.items():
            # Whichever side deleted it, it stays deleted.
            is_missed = change.base is not None and (change.part is None or key not in before)
            if is_missed and kind.can_be_deleted:
                deleted.append(key)
            elif change.arrival and change.base is not None and change.base == before.get(key):
                successors.append(change.arrival)
            elif change.arrival:
                others.append(change.arrival)
        if deleted:
            kind.remove(learner, deleted)
        agreed, after = kind.receive(learner, successors, others), kind.marks(learner, own)
        for key, change in own.items():
            receipts[kind, key] = {
                "mark": after.get(key),
                "is_agreed": key in agreed and key in after,
                "was_mended": change.was_mended,
                "refusal": change.refusal,
            }
    return [receipts[each.kind, each.key] for each in changes]


def _mend_the_clock(changes: list[Change]) -> None:
    """A time that cannot be true becomes a moment ago. Such times keep their order."""
    now, wrong = timezone.now(), defaultdict(list)
    last_day = timezone.localdate() + timedelta(days=max(WAITS[Source.GAME]))
    for change in changes:
        for holder, name in _dated(change.part.entries if change.part else []):
            # Reading a damaged one will name it.
            with suppress(*MISSHAPEN):
                if name == "due_on":
                    if date.fromisoformat(holder[name]) > last_day:
                        holder[name], change.was_mended = str(last_day), True
                elif not EARLIEST < (at := datetime.fromisoformat(holder[name])) <= now:
                    wrong[at].append((holder, name))
                    change.was_mended = True
    for back, at in enumerate(sorted(wrong, reverse=True)):
        for holder, name in wrong[at]:
            holder[name] = (now - timedelta(milliseconds=back)).isoformat(timespec="milliseconds")


def _dated(entries: Any) -> Iterator[tuple[Data, str]]:
    for entry in entries if type(entries) is list else ():
        if type(entry) is dict:
            yield from ((entry, name) for name in (*_TIMES, "due_on") if entry.get(name))
            yield from _dated(entry.get("choices"))


def _wanted(learner: int, wants: dict[Kind, list[str]]) -> Iterator[Data]:
    for kind, keys in wants.items():
        # In this order, a fact that changes meanwhile is asked for again.
        marks, parts = kind.marks(learner, keys), kind.parts(learner, keys)
        for key in keys:
            yield {"kind": kind.name, "key": key, "mark": marks.get(key), "part": parts.get(key)}


def _differences(learner: int, sums: list[int]) -> Data:
    """Every mark in the groups whose sums differ from the phone's."""
    groups: list[list[tuple[str, str, int]]] = [[] for _group in range(GROUPS)]
    for kind in KINDS.values():
        for key, mark in kind.marks(learner).items():
            groups[mark % GROUPS].append((kind.name, key, mark))
    listed: dict[int, Any] = {}
    for place, group in enumerate(groups):
        if sum(mark for *_name, mark in group) != sums[place]:
            if sum(map(len, listed.values())) >= MARKS_AT_ONCE:
                return {"groups": listed, "has_more_groups": True}
            listed[place] = group
    return {"groups": listed, "has_more_groups": False}


def _about(learner: int) -> Data:
    standing = Standing.objects.of(learner)
    name, seed = Learner.objects.filter(pk=learner).values_list(
        "name", "recovery_seed"
    ).first() or ("", "")
    with_friends = Player.objects.of(learner).by_link().filter(ending=StoredMatch.Ending.NOT_YET)
    return {
        "account": name,
        "has_an_unkept_code": bool(seed),
        "has_games_with_friends": with_friends.exists(),
        "standing": {field: getattr(standing, field) for field in STANDING_FIELDS},
    }
