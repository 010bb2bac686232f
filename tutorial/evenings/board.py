"""An evening as its pages show it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _

from game.wording.reading.names import likeness
from game.wording.sentences import all_of, say
from tutorial.evenings import standings
from tutorial.evenings.log import Guest
from tutorial.evenings.models import Evening
from tutorial.evenings.standings import Criterion, Standing
from tutorial.evenings.tournament import Game, Stage

ROWS_IN_A_COLUMN = 16


class Side(NamedTuple):
    name: str
    total: int | None
    has_won: bool


@dataclass(frozen=True)
class Table:
    game: Game
    sides: list[Side]


@dataclass(frozen=True)
class ShownStage:
    number: int
    title: str
    tables: list[Table]
    #: Their names, in one text.
    resting: str
    #: The thirds of teams of three.
    sitting_out: str = ""
    for_fun: str = ""


class Row(NamedTuple):
    standing: Standing
    name: str
    has_left: bool
    is_out: bool


class Board:
    def __init__(self, evening: Evening) -> None:
        self.evening, self.tournament = evening, evening.replay()
        self._names: dict[tuple[str, ...], str] = {}
        self.is_over = self.tournament.is_over
        self._standings = standings.standings(self.tournament)
        self._champions = standings.champions(self.tournament, self._standings)

    @cached_property
    def rows(self) -> list[Row]:
        present, out = self.tournament.present, self.tournament.out
        return [
            Row(each, self.team_name(each.team), each.team not in present, each.team in out)
            for each in self._standings
        ]

    @property
    def columns(self) -> list[list[Row]]:
        """A long table stands in two halves on a television."""
        half = -(-len(self.rows) // 2) if len(self.rows) > ROWS_IN_A_COLUMN else len(self.rows)
        return [rows for rows in (self.rows[:half], self.rows[half:]) if rows]

    @property
    def has_results(self) -> bool:
        return any(each.won for each in self._standings)

    @property
    def champions(self) -> list[str]:
        return [self.team_name(each.team) for each in self._champions]

    @property
    def how_a_tie_was_broken(self) -> str | None:
        if not self._champions or len(self._standings) < 2:
            return None
        first, second = self._standings[:2]
        sentence = {
            None: _("Nothing parts them, so they share the title."),
            Criterion.WINS: _("Level with {name}, and ahead by having won more games."),
            Criterion.WINS_AMONG_THE_LEVEL: _(
                "Level with {name} on wins, and ahead on the games between them."
            ),
            Criterion.POINTS: _("Level with {name} on wins, and ahead on points."),
        }.get(standings.parted_by(first, second))
        return sentence and say(sentence, name=self.team_name(second.team))

    @cached_property
    def stage(self) -> ShownStage | None:
        """The latest."""
        stages = self.tournament.stages
        return self._shown(len(stages), stages[-1]) if stages else None

    @cached_property
    def finished_stages(self) -> list[ShownStage]:
        """Those that are not shown as going on, the latest first."""
        stages = self.tournament.stages if self.is_over else self.tournament.stages[:-1]
        return [self._shown(*each) for each in enumerate(stages, start=1)][::-1]

    @property
    def guests(self) -> list[Guest]:
        return sorted(self.tournament.guests.values(), key=lambda each: likeness(each.name))

    @property
    def size(self) -> int:
        """How many teams a television makes room for. Partners' names take more."""
        if len(self.rows) <= (8 if self.evening.team_size == 1 else 5):
            return 8
        return 16 if len(self.rows) <= ROWS_IN_A_COLUMN else 32

    def stage_of(self, game: Game) -> ShownStage | None:
        stages = self.tournament.stages
        stage = self.tournament.stage_of(game)
        return self._shown(stages.index(stage) + 1, stage) if stage else None

    def table(self, game: Game) -> Table:
        totals = game.score.totals if game.score and game.score.totals else (None, None)
        sides = [
            Side(self._named(seated), total, side == game.winner)
            for side, (seated, total) in enumerate(zip(game.sides, totals, strict=True))
        ]
        return Table(game, sides)

    def team_name(self, team: str) -> str:
        return self._named(self.tournament.lineups[team])

    def _named(self, guests: Iterable[str]) -> str:
        key = tuple(guests)
        if key not in self._names:
            names = self.tournament.names(key)
            self._names[key] = all_of(format_html("<bdi>{}</bdi>", name) for name in names)
        return self._names[key]

    @cached_property
    def _planned(self) -> int:
        return len(self.tournament.stages) if self.is_over else self.tournament.stages_planned

    def _shown(self, number: int, stage: Stage) -> ShownStage:
        tournament = self.tournament
        title: str = say(_("Stage {number} of {planned}"), number=number, planned=self._planned)
        if tournament.is_knockout:
            title = {0: _("The final"), 1: _("The semi-finals")}.get(self._planned - number, title)
        tables = list(map(self.table, stage.games))
        if number < len(tournament.stages) or self.is_over:
            return ShownStage(number, title, tables, self._listed(stage.resting))
        for_fun = [pair for pair in stage.for_fun if set(pair) <= set(tournament.present)]
        busy = stage.seated.union(*for_fun)
        seated = {guest for game in stage.games for guest in game.seats}
        lineups = (tournament.lineups[team] for team in tournament.in_play if team in stage.seated)
        return ShownStage(
            number,
            title,
            tables,
            self._listed(team for team in tournament.in_play if team not in busy),
            all_of(self._named([key]) for lineup in lineups for key in lineup if key not in seated),
            format_html_join(_("; "), "{}", zip(map(self._against, for_fun))),
        )

    def _against(self, pair: tuple[str, str]) -> str:
        one, other = map(self.team_name, pair)
        return say(_("{one} against {other}"), one=one, other=other)

    def _listed(self, teams: Iterable[str]) -> str:
        """An "and" between two pairs would read as if they were one team."""
        names = map(self.team_name, teams)
        if self.evening.team_size == 1:
            return all_of(names)
        return format_html_join(_("; "), "{}", zip(names))
