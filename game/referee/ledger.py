"""A score sheet's running scores, worked out afresh so that a correction carries through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from django.utils.html import format_html

from game.referee.counting import Count
from game.referee.models import ScoreSheet
from game.referee.tie_break import TieBreakForm
from game.rules.match import first_past
from game.rules.ruleset import Rules
from game.rules.tallies import Tally, count_round
from game.wording.numbers import digits
from game.wording.sentences import all_of


def fingerprint(*rounds: Sequence[Tally]) -> str:
    """Lets a form name the counts that its page showed."""
    return str(crc32(repr([list(tallies) for tallies in rounds]).encode()))


@dataclass(frozen=True)
class Row:
    number: int
    count: Count
    scores: list[int]
    #: False for a round that a correction has left after the end of the match.
    counts: bool
    #: The side that won a match with this round.
    winner: int | None
    #: Only where one round is the whole match.
    tie_break: TieBreakForm | None

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(zip(self.count.totals, self.scores, strict=True))

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.count.tallies)


class Ledger:
    """With no target, each round is a match of its own, and the totals run on beside them."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet = sheet
        self.rules = rules = Rules.from_switches(sheet.rules)
        self.players = [format_html("<bdi>{}</bdi>", digits(name)) for name in sheet.players]
        self.names = [all_of(self.players[side :: rules.sides]) for side in range(rules.sides)]
        self.rows: list[Row] = []
        self.scores = [0] * rules.sides
        #: The round that the scores stand at.
        self.latest: Row | None = None
        for stored in sheet.rounds.all():
            self._add([Tally(**counts) for counts in stored.tallies], stored.tie_break)

    def _add(self, tallies: list[Tally], tie_answers: Mapping[str, Any]) -> None:
        number, target = self.next_number, self.rules.target
        count = Count(self.names, tallies, count_round(tallies, self.rules, self.scores))
        if self.is_over:
            self.rows.append(Row(number, count, self.scores, False, None, None))
            return
        self.scores = [sum(pair) for pair in zip(self.scores, count.totals, strict=True)]
        if target:
            tie_break, winner = None, first_past(self.scores, target)
        else:
            tie_break = TieBreakForm(tie_answers, count, self.leader(number))
            winner = tie_break.winner
        self.latest = Row(number, count, self.scores, True, winner, tie_break)
        self.rows.append(self.latest)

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
    def is_over(self) -> bool:
        return bool(self.rules.target and self.winner)

    @property
    def sharing_the_lead(self) -> list[str]:
        """Those who are level at the target or past it, and so play on."""
        best = max(self.scores)
        if self.winner or not self.rules.target or best < self.rules.target:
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
