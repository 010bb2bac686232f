"""A score sheet's running scores, worked out afresh so that a correction carries through."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

from django.utils.html import format_html

from game.referee.counting import Count, TypedCount, why_we_ask
from game.referee.models import ScoreSheet, SheetRound
from game.referee.tie_break import TieBreakForm, WhoWonForm, tie_break_form
from game.rules.match import first_past
from game.rules.recounting import SurReport, Unknown, as_asked, report_of, unknowns
from game.rules.ruleset import Rules
from game.rules.tallies import Tally, count_round
from game.wording.names import player_likenesses, player_name
from game.wording.reading.names import as_typed, likeness
from game.wording.sentences import all_of


def fingerprint(*rounds: Sequence[Tally | int]) -> str:
    """Lets a form name the counts that its page showed."""
    return str(crc32(repr([list(tallies) for tallies in rounds]).encode()))


@dataclass(frozen=True)
class Row:
    number: int
    count: Count | TypedCount
    #: What its form shows: each side's counts, or its total.
    entries: list[Any]
    reports: list[SurReport]
    #: With any, the round is still counted as it was when its surs were last entered.
    unknowns: list[Unknown]
    #: In its own match.
    scores_before: list[int]
    scores: list[int]
    #: False for a round that a correction has left after the end of the match.
    counts: bool = False
    #: The side that won a match with this round.
    winner: int | None = None
    #: Only where one round is the whole match.
    tie_break: TieBreakForm | WhoWonForm | None = None

    @property
    def is_typed(self) -> bool:
        return isinstance(self.count, TypedCount)

    @property
    def questions(self) -> list[str]:
        return [why_we_ask(unknown) for unknown in self.unknowns]

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(zip(self.count.totals, self.scores, strict=True))

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.count.tallies if isinstance(self.count, Count) else self.entries)


class Ledger:
    """With no target, each round is a match of its own, and the totals run on beside them."""

    def __init__(self, sheet: ScoreSheet, rounds: Sequence[SheetRound] | None = None) -> None:
        """`rounds` are those of a sheet that is not stored yet."""
        self.sheet = sheet
        self.rules = rules = Rules.from_switches(sheet.rules)
        self.players = [_shown(name, seat) for seat, name in enumerate(sheet.players)]
        self.names = [all_of(self.players[side :: rules.sides]) for side in range(rules.sides)]
        self.rows: list[Row] = []
        self.scores = [0] * rules.sides
        #: The round that the scores stand at.
        self.latest: Row | None = None
        #: Rounds whose surs we must ask about. Until then nobody is named the match's winner.
        self.unsettled: list[Row] = []
        self.is_over = False
        for stored in sheet.rounds.all() if rounds is None else rounds:
            row = self._counted(stored)
            self.rows.append(row if self.is_over else self._added(row, stored))

    def _counted(self, stored: SheetRound) -> Row:
        """By the latest report that settles the round, or else as it was last entered."""
        rules, before = self.rules, self.scores_before(self.next_number)
        if totals := stored.totals:
            typed = TypedCount(self.names, totals)
            return Row(self.next_number, typed, totals, [], [], before, self.scores)
        tallies = [Tally(**counts) for counts in stored.tallies]
        has_jack_surs = rules.jack_sur or any(tally.jack_surs for tally in tallies)
        reports = stored.reports() or [
            report_of(tallies, rules, before, has_jack_surs=has_jack_surs)
        ]
        lacking = [unknowns(report, tallies, rules, before) for report in reports]
        if all(lacking):
            entries, unknown = tallies, lacking[0]
            counted = count_round(tallies, reports[0].rules, reports[0].scores_before)
        else:
            tallies = reports[lacking.index([])].put_into(tallies)
            entries, unknown = as_asked(tallies, rules, before), []
            counted = count_round(tallies, rules, before)
        count = Count(self.names, tallies, counted)
        return Row(self.next_number, count, entries, reports, unknown, before, self.scores)

    def _added(self, row: Row, stored: SheetRound) -> Row:
        self.scores = [sum(pair) for pair in zip(self.scores, row.count.totals, strict=True)]
        tie_break = winner = None
        if target := self.rules.target:
            first = first_past(self.scores, target)
            self.is_over = first is not None
            winner = None if row.unknowns or self.unsettled else first
        elif not row.unknowns:
            self.is_over = bool(self.sheet.occasion)
            tie_break = tie_break_form(stored.tie_break, row.count, self.leader(row.number))
            winner = tie_break.winner
        self.latest = replace(
            row, scores=self.scores, counts=True, winner=winner, tie_break=tie_break
        )
        if row.unknowns:
            self.unsettled.append(self.latest)
        return self.latest

    def scores_before(self, number: int) -> list[int]:
        if row := self.row(number):
            return row.scores_before
        return self.scores if self.rules.target else [0] * self.rules.sides

    def keep_reports(self) -> None:
        """Notes the rules and scores that older rounds have, before a change takes those away."""
        counted = (row for row in self.rows if not row.is_typed)
        self.sheet.add_missing_reports({row.number: row.reports[0] for row in counted})

    def row(self, number: int) -> Row | None:
        return self.rows[number - 1] if 1 <= number <= len(self.rows) else None

    def leader(self, number: int) -> int:
        """The side on the dealer's right in that round."""
        return self.rules.side_of(number)

    @property
    def winner(self) -> str | None:
        side = self.latest.winner if self.latest else None
        return None if side is None else self.names[side]

    @property
    def sharing_the_lead(self) -> list[str]:
        """Those who are level at the target or past it, and so play on."""
        best = max(self.scores)
        if self.is_over or self.unsettled or not self.rules.target or best < self.rules.target:
            return []
        return [name for name, score in self.standings if score == best]

    @property
    def standings(self) -> list[tuple[str, int]]:
        return list(zip(self.names, self.scores, strict=True))

    @property
    def next_number(self) -> int:
        return len(self.rows) + 1

    @property
    def dealer(self) -> str:
        return self.players[len(self.rows) % len(self.players)]


def _shown(name: str, seat: int) -> str:
    """Whoever gave no name, or one that cannot be seen, is numbered in the reader's language."""
    is_unnamed = not as_typed(name) or likeness(name) in player_likenesses(seat)
    return format_html("<bdi>{}</bdi>", player_name(seat) if is_unnamed else name)
