"""The running score of the rounds that make up a match."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from game.rules.match import first_past
from game.table.ending import why_cut_short
from game.table.point_of_view import PointOfView
from game.wording.sentences import say


@dataclass(frozen=True)
class Sequel:
    """What has become of a match since one of its earlier rounds."""

    news: str
    #: Of the way to its latest round.
    label: str
    url: str


@dataclass(frozen=True)
class MatchSheet:
    """Its columns start with the reader's side and go on in order of play."""

    #: The scores after each finished round.
    rows: list[list[int]]
    target: int
    names: list[str]
    #: Whether the first column is named like the others, and not "You".
    is_impersonal: bool = False
    has_partners: bool = False
    #: Whether a bot chose any of the reader's moves in the match.
    had_stand_in: bool = False
    has_later_round: bool = False
    #: None while the last row is still how the match stands.
    sequel: Sequel | None = None

    @staticmethod
    def up_to(seat: PointOfView, names: list[str]) -> "MatchSheet | None":
        """None for a round that stands alone."""
        match, rules, number = seat.match, seat.match.rules, seat.round.number
        if match.target is None:
            return None
        others = []
        if number > 1 or seat.may_have_a_sequel:
            others = list(match.rounds.exclude(number=number).with_stand_in_for(seat.player))
        rounds = sorted([*others, seat.round], key=lambda each: each.number)
        whole = MatchSheet(
            [each.scores_after_from(seat.player) for each in rounds if each.totals is not None],
            match.target,
            names,
            seat.mode.is_impersonal,
            rules.partners,
            had_stand_in=bool(seat.stand_in_turns) or any(each.had_stand_in for each in others),
        )
        rows, latest = whole.rows[: number if seat.state.is_over else number - 1], rounds[-1]
        sheet = replace(whole, rows=rows, has_later_round=latest.number > number)
        if not sheet.has_later_round or (rows == whole.rows and not match.has_ended):
            return sheet
        url = latest.get_absolute_url()
        if match.is_cut_short or whole.winning_column is not None:
            sequel = Sequel(why_cut_short(seat) or whole.standing, _("See its last round"), url)
        else:
            sequel = Sequel(_("The match goes on"), _("Back to the table"), url)
        return replace(sheet, sequel=sequel)

    @property
    def winning_column(self) -> int | None:
        return first_past(self.rows[-1], self.target) if self.rows else None

    @property
    def latest(self) -> list[tuple[str, int]]:
        return list(zip(self.names, self.rows[-1], strict=True))

    @property
    def is_level_past_the_target(self) -> bool:
        return max(self.rows[-1]) >= self.target and self.winning_column is None

    @property
    def standing(self) -> str:
        if (winner := self.winning_column) is not None:
            return self._result(winner)
        scores = self.rows[-1]
        leaders = [column for column, score in enumerate(scores) if score == max(scores)]
        has_reader = 0 in leaders and not self.is_impersonal
        names = [self.names[column] for column in leaders[has_reader:]]
        if len(leaders) == len(scores):
            now, then = _("The match is tied"), _("The match was tied after round {number}")
        elif has_reader and names:
            now = _("You share the lead with {names}")
            then = _("You shared the lead with {names} after round {number}")
        elif has_reader:
            now, then = _("You lead the match"), _("You led after round {number}")
        elif len(names) > 1 or self._names_pairs:
            now, then = _("{names} lead the match"), _("{names} led after round {number}")
        else:
            now, then = _("{name} leads the match"), _("{name} led after round {number}")
        return say(then if self.sequel else now, name=names, names=names, number=len(self.rows))

    @property
    def _names_pairs(self) -> bool:
        return self.is_impersonal and self.has_partners

    def _result(self, winner: int) -> str:
        name = self.names[winner]
        if self._names_pairs:
            return say(_("{names} won the match!"), names=name)
        if self.is_impersonal:
            return say(_("{name} won the match!"), name=name)
        if winner != 0:
            return say(_("You lost the match. {name} won it."), name=name)
        if self.had_stand_in:
            return _("You won the match, with help from the bot that played for you.")
        return _("You won the match!")
