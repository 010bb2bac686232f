"""Loading the file from "Download my data": first all of it is checked, and then it is taken in."""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from time import monotonic
from typing import IO, Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.referee import personal_data as referee
from game.serving import batches
from game.serving.data_files import MISSHAPEN, Data, Impossible, Section, moment
from game.serving.facts import Facts
from game.serving.locks import writing_for
from game.table import personal_data as table
from game.wording.numbers import day, digits
from game.wording.sentences import say
from tutorial.evenings import personal_data as evenings
from tutorial.exercises import personal_data as exercises
from tutorial.exercises.models import Standing
from tutorial.guided import personal_data as guided
from tutorial.learners.personal_data import EXPORT_FORMAT, taking_in
from tutorial.lessons import personal_data as lessons
from tutorial.puzzles import personal_data as puzzles

SECTIONS: Sequence[Section[Any]] = (
    *exercises.SECTIONS,
    *lessons.SECTIONS,
    *guided.SECTIONS,
    *puzzles.SECTIONS,
    *table.SECTIONS,
    *referee.SECTIONS,
    *evenings.SECTIONS,
)
#: Whatever has not been checked after this many seconds is left for the next load.
LONGEST_CHECK = 60
MOST_REFUSALS_NAMED = 20


def read_file(upload: IO[bytes]) -> Data:
    """Raises `ValidationError` unless it is a download of ours, of this release or an earlier."""
    not_ours = _("That file is cut short, or is not the one from “Download my data”.")
    try:
        file = json.load(upload)
        is_later = file["format"] > EXPORT_FORMAT
        lists = (file.get(section.name, []) for section in SECTIONS)
        is_ours = "learner" in file and all(type(each) is list for each in lists)
    except (*MISSHAPEN, RecursionError):
        raise ValidationError(not_ours) from None
    if is_later:
        raise ValidationError(_("That file is from a newer version of the site than this one."))
    if not is_ours:
        raise ValidationError(not_ours)
    return dict(file)


class Place(NamedTuple):
    """Of an entry in its list."""

    number: int
    entry: Any

    def __str__(self) -> str:
        """With its day, where that can be read, since few people will open the file to count."""
        return _with_its_day(digits(self.number), self.entry)


def refusal_of(section: Section[Any], entry: Any, why: str) -> str:
    """For an entry that came by itself."""
    return f"{_with_its_day(str(section.title), entry)}: {why}"


def _with_its_day(name: str, entry: Any) -> str:
    with suppress(*MISSHAPEN):
        stated = entry if type(entry) is dict else entry[0]
        when = stated.get("started") or stated.get("answered_at") or stated.get("done_at")
        return f"{name} ({day(moment(when))})"
    return name


@dataclass
class Loading:
    """One file's way into a learner's data."""

    learner: int
    file: Data
    #: A sentence for each thing that was left out.
    refusals: list[str] = field(default_factory=list)
    news: Counter[Facts[Any]] = field(default_factory=Counter)

    def run(self) -> None:
        """Checking may search, so it takes no lock."""
        for section in SECTIONS:
            self.file[section.name] = list(self._objects_in(section))
        guided.name_guided_games(self.file)
        checked: dict[Facts[Any], deque[list[Any]]] = defaultdict(deque)
        deadline = monotonic() + LONGEST_CHECK
        try:
            for section in SECTIONS:
                for batch in self._checked(section, deadline):
                    checked[section.facts].append(batch)
        except TimeoutError:
            self.refusals.append(
                _("There was no time to check it all. Load it again for the rest.")
            )

        def batches_left(facts: Facts[Any]) -> Iterator[list[Any]]:
            while checked[facts]:
                yield checked[facts].popleft()

        steps = partial(taking_in, self.learner, batches_left, self._records, self.news)
        batches.write_in_turns(partial(writing_for, self.learner), steps)

    @property
    def added(self) -> dict[str, int]:
        """By each section's title."""
        return {
            str(each.title): self.news[each.facts] for each in SECTIONS if self.news[each.facts]
        }

    @property
    def caveats(self) -> list[str]:
        return list(table.caveats(self.file["games"])) if self.news[table.MATCHES] else []

    def _objects_in(self, section: Section[Any]) -> Iterator[Data]:
        for place, entry in enumerate(self.file.get(section.name, ()), start=1):
            if type(entry) is dict:
                yield entry
            else:
                self._refuse(section, Place(place, None))

    def _checked(self, section: Section[Any], deadline: float) -> Iterator[list[Any]]:
        read, room = self._read(section), section.room
        left = room.left(self.learner) if room else 0
        while numbered := list(islice(read, section.facts.at_once or batches.BATCH)):
            places = {id(fact): place for place, fact in numbered}
            news, _needless = section.facts.sort_out(self.learner, [each[1] for each in numbered])
            sound = []
            for fact in news:
                if monotonic() > deadline:
                    break
                with self._refusing(section, places[id(fact)]):
                    section.check(fact)
                    if room and (left := left - room.taken_by(fact)) < 0:
                        raise Impossible(str(room.refusal))
                    sound.append(fact)
            if sound:
                yield sound
            if monotonic() > deadline:
                raise TimeoutError

    def _read(self, section: Section[Any]) -> Iterator[tuple[Place, Any]]:
        entries = section.entries(self.file[section.name], self.file)
        for number, entry in enumerate(entries, start=1):
            place, facts = Place(number, entry), []
            with self._refusing(section, place):
                facts = list(section.read(entry))
            yield from ((place, fact) for fact in facts)

    @contextmanager
    def _refusing(self, section: Section[Any], place: Place) -> Iterator[None]:
        try:
            yield
        except Impossible as impossible:
            self._refuse(section, place, impossible.args[0])
        except MISSHAPEN:
            self._refuse(section, place)

    def _refuse(self, section: Section[Any], place: Place, why: str = "") -> None:
        refusal, why = (
            _("{section}, number {number}: {why}"),
            why or _("It is damaged in the file."),
        )
        self.refusals.append(say(refusal, section=str(section.title), number=str(place), why=why))

    def _records(self) -> Standing:
        try:
            return exercises.records_in(self.file, self.learner)
        except MISSHAPEN:
            self.refusals.append(_("Your streaks and skill levels in it are damaged."))
            return Standing()
