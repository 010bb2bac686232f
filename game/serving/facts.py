"""Taking facts in, whether they are a guest's rows or were read from a downloaded file.

A fact has an identity. Of two with the same identity a learner keeps one, so taking the same facts
in again changes nothing.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from django.db.models import Model, QuerySet

from game.serving.batches import Steps, in_batches

Fact = TypeVar("Fact")
Row = TypeVar("Row", bound=Model)


class Facts(ABC, Generic[Fact]):
    """One kind of fact. Whatever writes is called under the lock of each learner concerned."""

    #: How many are taken in at one step, if not the usual number.
    at_once: ClassVar[int | None] = None

    @abstractmethod
    def batches_of(self, learner: int) -> Iterator[Sequence[Fact]]: ...

    @abstractmethod
    def identity(self, fact: Fact) -> Hashable: ...

    @abstractmethod
    def twins(self, learner: int, facts: Sequence[Fact]) -> Iterable[Fact]:
        """The learner's own that may have the identity of one of these."""

    def is_same(self, fact: Fact, twin: Fact) -> bool:
        """False if it went on differently in two places, so that both are kept."""
        return True

    @abstractmethod
    def outranks(self, fact: Fact, twin: Fact) -> bool:
        """Whether it takes the place of the learner's own."""

    @abstractmethod
    def discard(self, facts: Sequence[Fact]) -> None: ...

    @abstractmethod
    def give(self, learner: int, facts: Sequence[Fact]) -> None: ...

    def settle(self, learner: int) -> Steps:
        """Brings up to date whatever is worked out from these facts."""
        return iter(())

    def sort_out(self, learner: int, facts: Sequence[Fact]) -> tuple[list[Fact], list[Fact]]:
        """Those that are news to the learner, and those of either side that they make needless."""
        held, needless = defaultdict(list), []
        for twin in self.twins(learner, facts):
            held[self.identity(twin)].append(twin)
        for fact in facts:
            alike = held[self.identity(fact)]
            place = next((at for at, each in enumerate(alike) if self.is_same(fact, each)), None)
            if place is None:
                alike.append(fact)
            elif self.outranks(fact, alike[place]):
                needless.append(alike[place])
                alike[place] = fact
            else:
                needless.append(fact)
        dropped = set(map(id, needless))
        return [fact for fact in facts if id(fact) not in dropped], needless

    def take_in(self, learner: int, facts: Sequence[Fact]) -> list[Fact]:
        """Gives those that were news."""
        news, needless = self.sort_out(learner, facts)
        if needless:
            self.discard(needless)
        if news:
            self.give(learner, news)
        return news


class RowFacts(Facts[Row]):
    """Facts that are one row each: a stored one is moved, and a new one is saved."""

    model: type[Row]
    #: The attribute that holds the identity.
    key: ClassVar[str]

    def rows_of(self, learner: int) -> QuerySet[Row]:
        return self.model._default_manager.filter(learner=learner)

    def batches_of(self, learner: int) -> Iterator[list[Row]]:
        return map(list, in_batches(self.rows_of(learner).order_by("pk"), self.at_once))

    def identity(self, fact: Row) -> Any:
        return getattr(fact, self.key)

    def twins(self, learner: int, facts: Sequence[Row]) -> Iterable[Row]:
        return self.rows_of(learner).filter(**{f"{self.key}__in": list(map(self.identity, facts))})

    def outranks(self, fact: Row, twin: Row) -> bool:
        return False

    def discard(self, facts: Sequence[Row]) -> None:
        self.stored_among(facts).delete()

    def give(self, learner: int, facts: Sequence[Row]) -> None:
        self.stored_among(facts).update(learner=learner)
        new = [fact for fact in facts if fact._state.adding]
        for fact in new:
            cast(Any, fact).learner_id = learner
        self.model._default_manager.bulk_create(new)

    def stored_among(self, facts: Sequence[Row]) -> QuerySet[Row]:
        stored = [fact.pk for fact in facts if not fact._state.adding]
        return self.model._default_manager.filter(pk__in=stored)
