"""What evenings keep about a learner, who is their host."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import uuid4

from django.utils.translation import gettext_lazy

from game.rules.ruleset import Rules
from game.serving.batches import Steps, each_of, in_batches
from game.serving.data_files import (
    Data,
    Room,
    Section,
    flag,
    moment,
    number,
    past_moment,
    require,
)
from game.serving.facts import Facts
from tutorial.evenings import hosting, log
from tutorial.evenings.models import (
    CODE,
    MOST_ENTRIES,
    TOO_MANY_EVENINGS,
    Entry,
    Evening,
    code_from,
    id_of,
)

#: An evening may have thousands of entries.
AT_ONCE = 2


class WholeEvening(NamedTuple):
    evening: Evening
    #: Of one that is not stored yet.
    new_entries: Sequence[Entry] = ()

    @property
    def entries(self) -> Sequence[Entry]:
        return self.new_entries if self.evening._state.adding else list(self.evening.entries.all())

    def entries_not_in(self, other: "WholeEvening") -> list[Entry]:
        known = {(each.number, each.key) for each in other.entries}
        return [each for each in self.entries if (each.number, each.key) not in known]


class Evenings(Facts[WholeEvening]):
    """An evening is known by its first entry. If it went on in two places, it gets it all."""

    at_once = AT_ONCE

    def batches_of(self, learner: int) -> Iterator[list[WholeEvening]]:
        for batch in in_batches(Evening.objects.hosted_by(learner), AT_ONCE):
            yield list(map(WholeEvening, batch.lock()))

    def identity(self, fact: WholeEvening) -> str:
        first = fact.new_entries[0] if fact.new_entries else fact.evening.entries.all()[0]
        return first.key

    def twins(self, learner: int, facts: Sequence[WholeEvening]) -> Iterator[WholeEvening]:
        keys = list(map(self.identity, facts))
        firsts = Entry.objects.filter(evening__host=learner, number=0, key__in=keys)
        return map(WholeEvening, Evening.objects.filter(pk__in=firsts.values("evening")))

    def outranks(self, fact: WholeEvening, twin: WholeEvening) -> bool:
        return bool(fact.entries_not_in(twin))

    def take_in(self, learner: int, facts: Sequence[WholeEvening]) -> list[WholeEvening]:
        news = []
        for fact in facts:
            twin = next(self.twins(learner, [fact]), None)
            if twin is None:
                self.give(learner, [fact])
            elif twin.evening.has_a_new_code and not fact.evening._state.adding:
                self._merge(twin, into=fact)
                self.give(learner, [fact])
            elif not self._merge(fact, into=twin):
                continue
            news.append(fact)
        return news

    def _merge(self, fact: WholeEvening, into: WholeEvening) -> bool:
        """Says whether it added anything."""
        added = []
        for evening in Evening.objects.filter(pk=into.evening.pk).lock():
            added = fact.entries_not_in(into)[: max(MOST_ENTRIES - evening.version, 0)]
            for each in added:
                each.pk = None
            evening.append(added)
            if added:
                hosting.count_in_the_circle(evening, evening.replay())
        self.discard([fact])
        return bool(added)

    def discard(self, facts: Sequence[WholeEvening]) -> None:
        stored = [each.evening.pk for each in facts if not each.evening._state.adding]
        Evening.objects.filter(pk__in=stored).delete()

    def give(self, learner: int, facts: Sequence[WholeEvening]) -> None:
        for evening, entries in facts:
            if not evening._state.adding:
                Evening.objects.filter(pk=evening.pk).update(host=learner)
                continue
            if Evening.objects.filter(pk=evening.pk).exists():
                evening.code, evening.has_a_new_code = code_from(uuid4()), True
            evening.id, evening.host_id = id_of(evening.code), learner
            evening.save(force_insert=True)
            evening.append(list(entries))


EVENINGS = Evenings()
FACTS = (EVENINGS,)


def erase(learner: int) -> Steps:
    for batch in in_batches(Evening.objects.hosted_by(learner), AT_ONCE):
        batch.lock()
        batch.delete()
        yield


def export(learner: int | None) -> dict[str, Any]:
    hosted = Evening.objects.hosted_by(learner).reverse()
    return {"evenings": map(exported, each_of(hosted, AT_ONCE))}


def exported(evening: Evening) -> Data:
    return {
        "started": evening.started,
        "code": evening.code,
        "rules": evening.switches,
        "is_knockout": evening.is_knockout,
        "entries": list(evening.entries.values("number", "key", "at", "event")),
    }


def _read(stated: Data) -> list[WholeEvening]:
    code, rules = log.key(stated["code"], CODE), Rules.from_switches(stated["rules"])
    require(rules.sides == 2 and len(stated["entries"]) <= MOST_ENTRIES)
    evening = Evening(id_of(code), code, switches=rules.switches())
    evening.is_knockout, evening.started = flag(stated["is_knockout"]), moment(stated["started"])
    entries = sorted(map(_entry, stated["entries"]), key=lambda each: (each.number, each.key))
    require([each.number for each in entries].count(0) == 1)
    require(len({(each.number, each.key) for each in entries}) == len(entries))
    return [WholeEvening(evening, entries)]


def _entry(stated: Data) -> Entry:
    place, key = number(stated["number"], MOST_ENTRIES), log.key(stated["key"])
    event = log.written(log.read(stated["event"]))
    return Entry(number=place, key=key, at=past_moment(stated["at"]), event=event)


_ROOM = Room[WholeEvening](Evening.objects.room_for, TOO_MANY_EVENINGS)
SECTIONS = (Section("evenings", gettext_lazy("Tournaments"), EVENINGS, _read, room=_ROOM),)
