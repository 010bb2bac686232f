"""A score sheet's running scores, worked out afresh so that a correction carries through."""

from dataclasses import dataclass

from django.utils.html import format_html

from game.language.numbers import digits
from game.language.sentences import all_of
from game.referee.counting import Count
from game.referee.models import ScoreSheet
from game.rules.match import first_past
from game.rules.ruleset import Rules
from game.rules.tallies import Tally, count_round


@dataclass(frozen=True)
class Row:
    number: int
    count: Count
    scores: list[int]
    #: False for a round that a correction has left after the end of the match.
    counts: bool

    @property
    def cells(self) -> list[tuple[int, int]]:
        return list(zip(self.count.totals, self.scores, strict=True))


class Ledger:
    def __init__(self, sheet: ScoreSheet) -> None:
        self.rules = rules = Rules.from_switches(sheet.rules)
        self.players = [format_html("<bdi>{}</bdi>", digits(name)) for name in sheet.players]
        self.names = [all_of(self.players[side :: rules.sides]) for side in range(rules.sides)]
        self.rows: list[Row] = []
        self.winner: str | None = None
        scores = [0] * rules.sides
        for stored in sheet.rounds.all():
            tallies = [Tally(**counts) for counts in stored.tallies]
            count = Count(self.names, tallies, count_round(tallies, rules, scores))
            if counts := self.winner is None:
                scores = [sum(pair) for pair in zip(scores, count.totals, strict=True)]
            self.rows.append(Row(stored.number, count, scores, counts))
            if rules.target and (side := first_past(scores, rules.target)) is not None:
                self.winner = self.names[side]

    @property
    def next_number(self) -> int:
        return len(self.rows) + 1

    @property
    def dealer(self) -> str:
        return self.players[len(self.rows) % len(self.players)]
