"""What a phone and the server send each other: facts, each under a key and with a mark.

A fact travels as its entries in the file from "Download my data", so a phone of any release is
understood. Its *mark* is a number that changes whenever the server's version of it does.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any, ClassVar, NamedTuple
from uuid import UUID, uuid4
from zlib import crc32

from django.conf import settings
from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from game.referee import personal_data as referee
from game.referee.models import ScoreSheet, SheetRound
from game.referee.personal_data import WholeSheet
from game.serving.data_files import Data, Impossible, Section, require
from game.table import personal_data as table
from game.table.models import Participation, Player, StoredMatch
from game.table.personal_data import MatchFact
from tutorial.evenings import personal_data as evenings
from tutorial.evenings.models import Evening
from tutorial.evenings.personal_data import WholeEvening
from tutorial.evenings.reporting import report
from tutorial.exercises import personal_data as exercises
from tutorial.exercises.models import ExerciseAttempt, Run, Standing
from tutorial.guided import personal_data as guided
from tutorial.lessons import personal_data as lessons
from tutorial.lessons.models import Completion, Quiz
from tutorial.puzzles import personal_data as puzzles
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.questions.models import Attempt, Source

#: Marks are compared in this many groups. A mark's remainder, set by its key, names one.
GROUPS = 64
#: What the facts in one message may weigh together.
MOST_WEIGHT = 100
LONGEST_STREAK = 10_000


class Part(NamedTuple):
    """One fact, as it is sent."""

    section: str
    entries: list[Data]


class Arrival(NamedTuple):
    """One fact, as it was read."""

    key: str
    section: Section[Any]
    fact: Any


class Kind:
    """Its methods that write are called under the learner's lock."""

    name: ClassVar[str]
    model: ClassVar[type[Model]]
    key: ClassVar[str]
    key_pattern: ClassVar[str] = "[0-9a-f]{32}"
    sections: ClassVar[Sequence[Section[Any]]]
    #: The fields that a mark is made from.
    marked_by: ClassVar[Sequence[str]]
    weight: ClassVar[int] = 1
    #: Otherwise nobody meant it if one side lacks a fact, and the other sends it again.
    can_be_deleted: ClassVar[bool] = False

    @property
    def watched(self) -> Iterable[tuple[type[Model], str, Sequence[str]]]:
        """Where a phone notes changes: each table, with its key and the fields that count."""
        return [(self.model, self.key, self.marked_by)]

    def rows(self, learner: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(learner=learner)

    def among(self, learner: int, keys: Collection[str]) -> QuerySet[Any]:
        return self.rows(learner).filter(**{f"{self.key}__in": keys})

    def marks(self, learner: int, keys: Collection[str] | None = None) -> dict[str, int]:
        rows = self.rows(learner) if keys is None else self.among(learner, keys)
        found = rows.order_by("pk").values_list(self.key, *_as_texts(self.marked_by))
        return {(key := _as_key(row[0])): _mark(key, row[1:]) for row in found}

    def parts(self, learner: int, keys: Collection[str]) -> dict[str, Part]:
        rows = self.among(learner, keys).values(*{self.key, *self.marked_by})
        return {_as_key(row[self.key]): Part(self.sections[0].name, [row]) for row in rows}

    def read(self, key: str, part: Part) -> Arrival:
        """Raises `Impossible`, or any of `MISSHAPEN`."""
        (section,) = (each for each in self.sections if each.name == part.section)
        (entry,) = section.entries(part.entries, {"learner": {"joined": str(timezone.now())}})
        (fact,) = section.read(entry)
        return Arrival(key, section, fact)

    def check(self, arrival: Arrival) -> None:
        """What only the server asks. It may search."""
        require(self.key_of(arrival.fact) == arrival.key)
        arrival.section.check(arrival.fact)

    def key_of(self, fact: Any) -> str:
        return _as_key(getattr(fact, self.key))

    def remove(self, learner: int, keys: Collection[str]) -> None:
        self.among(learner, keys).delete()

    def put(self, learner: int, arrivals: Sequence[Arrival]) -> None:
        """In the place of whatever has their keys."""
        if arrivals:
            self.remove(learner, [each.key for each in arrivals])
        for section, facts in self._by_section(arrivals):
            section.facts.give(learner, facts)

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        """On the server. Gives the keys that now hold what was sent.

        `successors` went on from the version that is here. The others are taken in as usual.
        """
        self.put(learner, successors)
        news = {
            id(fact)
            for section, facts in self._by_section(others)
            for fact in section.facts.take_in(learner, facts)
        }
        taken = [*successors, *(each for each in others if id(each.fact) in news)]
        return {each.key for each in taken if self.key_of(each.fact) == each.key}

    def open_at(self, learner: int, ids: Collection[UUID]) -> set[str]:
        """The keys of the facts whose pages have these ids in their addresses."""
        return set()

    def _by_section(self, arrivals: Sequence[Arrival]) -> Iterator[tuple[Section[Any], list[Any]]]:
        for section in self.sections:
            if facts := [each.fact for each in arrivals if each.section is section]:
                yield section, facts


def _as_key(value: str | UUID) -> str:
    return value.hex if isinstance(value, UUID) else value


def _as_texts(fields: Sequence[str]) -> list[Cast]:
    """Making values of thousands of dates would take most of the time."""
    return [Cast(field, TextField()) for field in fields]


def _mark(key: str, texts: Sequence[str | None]) -> int:
    """Small enough that a group's sum fits any database's integer."""
    digest = blake2b(repr((key, texts)).encode(), digest_size=4).digest()
    return int.from_bytes(digest) * GROUPS + crc32(key.encode()) % GROUPS


class Answers(Kind):
    name, model, key, key_pattern = "answer", Attempt, "question_id", r"[!-~][ -~]{0,419}"
    sections = (exercises.ANSWERS, *guided.SECTIONS, *puzzles.SECTIONS)
    marked_by = ("answered_at", "right", "hints", "answer", "second_try", "sittings", "due_at")

    def parts(self, learner: int, keys: Collection[str]) -> dict[str, Part]:
        asked = {"question_id__in": keys}
        own = ExerciseAttempt.objects.of(learner).filter(**asked)
        is_a_claim = {"source": Source.REAL_CARDS, "kind": ""}
        parts = {
            each["question_id"]: Part(exercises.ANSWERS.name, [each])
            for each in exercises.exported(own.exclude(**is_a_claim))
        }
        others: Any = (
            (own.filter(**is_a_claim).exclude(answer=[]), guided.SECTIONS[0], guided.exported),
            (PuzzleAttempt.objects.of(learner), puzzles.SOLVING, puzzles.exported_attempt),
            (OwnPosition.objects.of(learner), puzzles.MISTAKES, puzzles.exported_position),
        )
        for rows, section, export in others if len(parts) < len(keys) else ():
            for each in rows.filter(**asked):
                parts[each.question_id] = Part(section.name, [export(each)])
        return parts

    def remove(self, learner: int, keys: Collection[str]) -> None:
        """The ratings that came after a puzzle must be worked out again."""
        if solved := list(PuzzleAttempt.objects.of(learner).filter(question_id__in=keys)):
            puzzles.ATTEMPTS.discard(solved)
        super().remove(learner, keys)

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        """Answers count in the order in which they arrive, so a wrong clock breaks no streak."""
        arrivals = [*successors, *others]
        telling = ExerciseAttempt.objects.of(learner).exclude(kind="").exclude(answered_at=None)
        among_them = telling.filter(question_id__in=[each.key for each in arrivals])
        counted = dict(among_them.values_list("question_id", "points"))
        standing = Standing.objects.of(learner)
        latest = telling.order_by("answered_at").values_list("answered_at", flat=True).last()
        agreed = super().receive(learner, successors, others)

        now_there = list(among_them.order_by("answered_at", "pk"))
        news = [each for each in now_there if each.question_id not in counted]
        for attempt in news:
            standing.note(attempt)
        so_far = list(filter(None, [latest, standing.carried_at]))
        is_early = any(each.answered_at <= at for each in news[:1] for at in so_far)  # type: ignore[operator]
        is_rescored = not counted.items() <= {(each.question_id, each.points) for each in now_there}
        if is_early or is_rescored:
            # The log, replayed by its times, would no longer give these totals.
            standing.join(Standing())
            standing.rebuild()
        if news or is_rescored:
            standing.save()
        return agreed


class Runs(Kind):
    name, model, key, marked_by = "run", Run, "id", exercises.RUN_FIELDS
    sections = (
        replace(
            exercises.RESULTS,
            read=lambda stated: [exercises.run_in(stated, LONGEST_STREAK)],
            entries=lambda listed, file: listed,
        ),
    )

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        """A result is counted from the answers, which were sent before it."""
        agreed = super().receive(learner, successors, others)
        list(exercises.RUNS.settle(learner))
        sent = {each.key: each.fact for each in (*successors, *others)}
        for run in self.among(learner, sent):
            run.right = run.attempts.filter(right=True).count()
            run.save(update_fields=["right"])
            if (run.right, run.is_over) != (sent[run.id.hex].right, sent[run.id.hex].is_over):
                agreed.discard(run.id.hex)
        return agreed


class Lessons(Kind):
    name, model, key, key_pattern = "lesson", Completion, "lesson", "[a-z0-9-]{1,50}"
    sections, marked_by = (lessons.DONE,), ("done_at",)


class Quizzes(Kind):
    name, model, key, key_pattern = "quiz", Quiz, "lesson", Lessons.key_pattern
    sections, marked_by = (lessons.SEEDS,), lessons.QUIZ_FIELDS


class Matches(Kind):
    """A match by link is played on the server. A phone only gets a copy once it has ended."""

    name, model, key, sections, weight = "match", Player, "match", (table.GAMES,), 10
    # A match that is replaced starts its versions again, and has new players.
    marked_by = ("pk", "match__version")
    watched = ((StoredMatch, "id", ("version",)),)

    def rows(self, learner: int) -> QuerySet[Any]:
        dealt = Player.objects.of(learner).exclude(last_dealt=None)
        return dealt.exclude(way=StoredMatch.Way.BY_LINK, ending=StoredMatch.Ending.NOT_YET)

    def parts(self, learner: int, keys: Collection[str]) -> dict[str, Part]:
        own = Participation.objects.filter(player__in=self.among(learner, keys))
        games = defaultdict(list)
        for game in table.exported(own, _is_no_secret):
            games[game["match"].hex].append(game)
        return {key: Part(table.GAMES.name, entries) for key, entries in games.items()}

    def check(self, arrival: Arrival) -> None:
        if arrival.fact.match.mode.is_live:
            raise Impossible(_("A game with friends can be played only through the site."))
        super().check(arrival)

    def key_of(self, fact: MatchFact) -> str:
        return fact.match.id.hex

    def remove(self, learner: int, keys: Collection[str]) -> None:
        table.MATCHES.discard([MatchFact(each, learner) for each in self._held(learner, keys)])

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        arrivals = [*successors, *others]
        held = {
            each.id.hex: each for each in self._held(learner, [each.key for each in successors])
        }
        for each in successors:
            if each.key in held:
                each.fact.loaded.take_the_links_of(held[each.key])
        strays = [each for each in successors if each.key not in held]
        successors = [each for each in successors if each.key in held]
        agreed = super().receive(learner, successors, [*strays, *others])
        for match in self._held(learner, [self.key_of(each.fact) for each in arrivals]):
            report(match)
        return agreed

    def open_at(self, learner: int, ids: Collection[UUID]) -> set[str]:
        seats = self.rows(learner).filter(match__rounds__in=ids)
        return {each.hex for each in seats.values_list("match", flat=True)}

    def _held(self, learner: int, keys: Collection[str]) -> list[StoredMatch]:
        """Never one that other people have too."""
        matches = StoredMatch.objects.filter(pk__in=self.among(learner, keys).values("match"))
        return [each for each in matches if not MatchFact(each).is_shared]


def _is_no_secret(match: StoredMatch) -> bool:
    """Cards that the server dealt to an opponent stay there, and a phone deals those afresh."""
    is_the_servers = match.origin is None and not settings.IS_ON_A_PHONE
    return not (
        match.mode.is_live or (is_the_servers and match.way == StoredMatch.Way.AGAINST_BOTS)
    )


class _CorrectedSheets(referee.Sheets):
    """Unlike a file's, a phone's sheet is live. If it parts from the server's, both are kept."""

    def is_same(self, fact: WholeSheet, twin: WholeSheet) -> bool:
        is_in_line = referee.leads_to(fact, twin) or referee.leads_to(twin, fact)
        return is_in_line and fact.sheet.rules == twin.sheet.rules

    def sort_out(
        self, learner: int, facts: Sequence[WholeSheet]
    ) -> tuple[list[WholeSheet], list[WholeSheet]]:
        news, needless = super().sort_out(learner, facts)
        stored = (each for each in needless if not each.sheet._state.adding)
        replaced = {self.identity(each): each.sheet.id for each in stored}
        for each in news:
            each.sheet.id = replaced.get(self.identity(each), each.sheet.id)
        return news, needless

    def give(self, learner: int, facts: Sequence[WholeSheet]) -> None:
        for whole in facts:
            if ScoreSheet.objects.filter(id=whole.sheet.id).exists():
                whole.sheet.id = uuid4()
            for each in whole.new_rounds:
                each.sheet = whole.sheet
            super().give(learner, [whole])


class Sheets(Kind):
    name, model, key, weight, can_be_deleted = "sheet", ScoreSheet, "id", 10, True
    sections = (replace(referee.SCORES, facts=_CorrectedSheets()),)
    marked_by = ("rules", "players", "started")
    _counted_by = ("number", "tallies", "totals", "tie_break", "sur_reports")
    watched = ((ScoreSheet, "id", marked_by), (SheetRound, "sheet", _counted_by))

    def rows(self, learner: int) -> QuerySet[Any]:
        return ScoreSheet.objects.kept_by(learner)

    def marks(self, learner: int, keys: Collection[str] | None = None) -> dict[str, int]:
        marks = super().marks(learner, keys)
        rounds = SheetRound.objects.filter(sheet__in=marks)
        for sheet, *texts in rounds.values_list("sheet", *_as_texts(self._counted_by)):
            marks[sheet.hex] = _mark(sheet.hex, [str(marks[sheet.hex]), *texts])
        return marks

    def parts(self, learner: int, keys: Collection[str]) -> dict[str, Part]:
        sheets = self.among(learner, keys)
        return {each.id.hex: Part(referee.SCORES.name, [referee.exported(each)]) for each in sheets}

    def read(self, key: str, part: Part) -> Arrival:
        arrival = super().read(key, part)
        arrival.fact.sheet.id = UUID(key)
        return arrival

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        agreed = super().receive(learner, successors, others)
        arrived = [self.key_of(each.fact) for each in (*successors, *others)]
        for sheet in self.among(learner, arrived):
            report(sheet)
        return agreed

    def key_of(self, fact: WholeSheet) -> str:
        return fact.sheet.id.hex

    def open_at(self, learner: int, ids: Collection[UUID]) -> set[str]:
        return set(self.marks(learner, [each.hex for each in ids]))


class Evenings(Kind):
    """Tables report to the server while the host goes on, so neither's log replaces the other's."""

    name, model, key, weight, can_be_deleted = "evening", Evening, "id", 25, True
    sections, marked_by = evenings.SECTIONS, ("version",)

    def rows(self, learner: int) -> QuerySet[Any]:
        return Evening.objects.hosted_by(learner)

    def parts(self, learner: int, keys: Collection[str]) -> dict[str, Part]:
        name, hosted = self.sections[0].name, self.among(learner, keys)
        return {each.id.hex: Part(name, [evenings.exported(each)]) for each in hosted}

    def key_of(self, fact: WholeEvening) -> str:
        return fact.evening.id.hex

    def remove(self, learner: int, keys: Collection[str]) -> None:
        self.among(learner, keys).lock()  # type: ignore[attr-defined]
        super().remove(learner, keys)

    def receive(
        self, learner: int, successors: Sequence[Arrival], others: Sequence[Arrival]
    ) -> set[str]:
        arrivals = [*successors, *others]
        evenings.EVENINGS.take_in(learner, [each.fact for each in arrivals])
        sent = {each.key: len(each.fact.new_entries) for each in arrivals}
        return {
            each.id.hex for each in self.among(learner, sent) if each.version == sent[each.id.hex]
        }


#: In the order of sending, so that a run comes after its answers, and a game after its evening.
KINDS: Mapping[str, Kind] = {
    each.name: each
    for each in (Lessons(), Quizzes(), Answers(), Runs(), Evenings(), Matches(), Sheets())
}
