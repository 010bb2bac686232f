"""What the referee keeps about a learner."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.referee.ledger import Ledger
from game.referee.models import (
    LONGEST_OCCASION,
    MOST_ROUNDS,
    TOO_MANY_SHEETS,
    ScoreSheet,
    SheetRound,
)
from game.referee.totals_form import MOST_POINTS
from game.rules.recounting import SurReport
from game.rules.ruleset import Rules
from game.rules.tallies import Tally, remainder
from game.serving.batches import Steps, deleting, each_of, in_batches
from game.serving.data_files import (
    Data,
    Impossible,
    Room,
    Section,
    as_in_a_file,
    moment,
    number,
    require,
    text,
)
from game.serving.facts import Facts
from game.wording.reading.names import LONGEST_STORED_NAME
from game.wording.sentences import say

#: A sheet may have 200 rounds.
SHEETS_AT_ONCE = 10


class WholeSheet(NamedTuple):
    sheet: ScoreSheet
    #: Of one that is not stored yet.
    new_rounds: Sequence[SheetRound] = ()

    @property
    def counts(self) -> list[Any]:
        rounds = self.new_rounds if self.sheet._state.adding else self.sheet.rounds.all()
        return [each.tallies or each.totals for each in rounds]


class Sheets(Facts[WholeSheet]):
    """Names, rules and counts can all be corrected, so a sheet is known by when it was begun."""

    at_once = SHEETS_AT_ONCE

    def batches_of(self, learner: int) -> Iterator[list[WholeSheet]]:
        for batch in in_batches(ScoreSheet.objects.kept_by(learner)):
            yield list(map(WholeSheet, batch))

    def identity(self, fact: WholeSheet) -> datetime:
        return as_in_a_file(fact.sheet.started)

    def twins(self, learner: int, facts: Sequence[WholeSheet]) -> Iterator[WholeSheet]:
        times = sorted(map(self.identity, facts))
        span = times[0], times[-1] + timedelta(milliseconds=1)
        return map(WholeSheet, ScoreSheet.objects.kept_by(learner).filter(started__range=span))

    def is_same(self, fact: WholeSheet, twin: WholeSheet) -> bool:
        """A file's sheet may have been corrected here since. Two originals are never one."""
        if fact.sheet._state.adding:
            return True
        has_a_copy = fact.sheet.was_loaded or twin.sheet.was_loaded
        return has_a_copy and (leads_to(fact, twin) or leads_to(twin, fact))

    def outranks(self, fact: WholeSheet, twin: WholeSheet) -> bool:
        is_the_original = twin.sheet.was_loaded and not fact.sheet.was_loaded
        return leads_to(twin, fact) and (fact.counts != twin.counts or is_the_original)

    def discard(self, facts: Sequence[WholeSheet]) -> None:
        ScoreSheet.objects.filter(pk__in=[each.sheet.pk for each in facts]).delete()

    def give(self, learner: int, facts: Sequence[WholeSheet]) -> None:
        ScoreSheet.objects.filter(pk__in=[each.sheet.pk for each in facts]).update(owner=learner)
        for sheet, rounds in (each for each in facts if each.sheet._state.adding):
            sheet.owner_id = learner
            sheet.save(force_insert=True)
            SheetRound.objects.bulk_create(rounds)


def leads_to(earlier: WholeSheet, later: WholeSheet) -> bool:
    counts = earlier.counts
    return earlier.sheet.players == later.sheet.players and counts == later.counts[: len(counts)]


SHEETS = Sheets()
FACTS = (SHEETS,)


def erase(learner: int) -> Steps:
    return deleting(ScoreSheet.objects.kept_by(learner), SHEETS_AT_ONCE)


def export(learner: int | None) -> dict[str, Any]:
    return {"score_sheets": map(exported, each_of(ScoreSheet.objects.kept_by(learner).reverse()))}


def exported(sheet: ScoreSheet) -> dict[str, Any]:
    rounds = sheet.rounds.values("tallies", "totals", "tie_break", "sur_reports")
    numbered = list(enumerate(rounds, start=1))
    tie_breaks = {place: each["tie_break"] for place, each in numbered if each["tie_break"]}
    reports = {place: each["sur_reports"] for place, each in numbered if each["sur_reports"]}
    totals = {place: each["totals"] for place, each in numbered if each["totals"]}
    return {
        "started": sheet.started,
        "rules": sheet.rules,
        "players": sheet.players,
        "rounds": [each["tallies"] for each in rounds],
        **({"totals": totals} if totals else {}),
        **({"occasion": sheet.occasion} if sheet.occasion else {}),
        **({"tie_breaks": tie_breaks} if tie_breaks else {}),
        **({"sur_reports": reports} if reports else {}),
    }


def _read(stated: Data) -> list[WholeSheet]:
    rules = Rules.from_switches(stated["rules"])
    players = [text(name, LONGEST_STORED_NAME) for name in stated["players"]]
    require(len(players) == rules.players and len(stated["rounds"]) <= MOST_ROUNDS)
    sheet = ScoreSheet(rules=rules.switches(), players=players, started=moment(stated["started"]))
    sheet.was_loaded, sheet.occasion = True, text(stated.get("occasion", ""), LONGEST_OCCASION)
    tie_breaks, reports, rounds = stated.get("tie_breaks", {}), stated.get("sur_reports", {}), []
    for place, counts in enumerate(stated["rounds"], start=1):
        tallies = [Tally(**{name: number(n, 52) for name, n in each.items()}) for each in counts]
        totals = [
            number(each, MOST_POINTS) for each in stated.get("totals", {}).get(str(place), ())
        ]
        if totals:
            require(len(totals) == rules.sides and not tallies)
        elif len(tallies) != rules.sides or any(remainder(tallies).values()):
            raise Impossible(say(_("Round {number} does not add up to one deck."), number=place))
        answers = tie_breaks.get(str(place), {}).items()
        rounds.append(
            SheetRound(
                sheet=sheet,
                number=place,
                tallies=list(map(asdict, tallies)),
                totals=totals,
                tie_break={text(name, 10): number(answer, 52) for name, answer in answers},
                sur_reports=[_report(each, rules) for each in reports.get(str(place), ())],
            )
        )
    return [WholeSheet(sheet, rounds)]


def _report(stated: Data, rules: Rules) -> Data:
    def by_side(numbers: Any) -> list[int]:
        require(len(numbers) == rules.sides)
        return list(map(number, numbers))

    jack_surs = stated["jack_surs"] and by_side(stated["jack_surs"])
    then = Rules.from_switches(stated["rules"])
    require(then.sides == rules.sides)
    scores, surs = by_side(stated["scores_before"]), by_side(stated["surs"])
    return asdict(SurReport(then, scores, surs, jack_surs or None))


def _check(whole: WholeSheet) -> None:
    Ledger(*whole)


_ROOM = Room[WholeSheet](ScoreSheet.objects.room_for, TOO_MANY_SHEETS)
SCORES = Section("score_sheets", gettext_lazy("Score sheets"), SHEETS, _read, _check, room=_ROOM)
SECTIONS = (SCORES,)
