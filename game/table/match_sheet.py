"""The running score of the rounds that make up a match."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules.match import first_past
from game.table.seats import Seat
from game.wording.sentences import say


@dataclass(frozen=True)
class MatchSheet:
    """Its columns start with the reader's side and go on in order of play."""

    #: The scores after each finished round.
    rows: list[list[int]]
    target: int
    names: list[str]
    #: Whether the first column is named like the others, and not "You".
    is_impersonal: bool = False

    @staticmethod
    def up_to(seat: Seat, names: list[str]) -> "MatchSheet | None":
        """None for a round that stands alone."""
        rules = seat.state.board.rules
        if rules.target is None or seat.match.is_from_a_record:
            return None
        rounds = list(seat.match.rounds.before(seat.round.number)) if seat.round.number > 1 else []
        if seat.state.is_over:
            rounds.append(seat.round)
        rows = [each.scores_after_from(seat.player) for each in rounds]
        return MatchSheet(rows, rules.target, names, seat.match.is_on_one_phone)

    @property
    def winning_column(self) -> int | None:
        return first_past(self.rows[-1], self.target) if self.rows else None

    @property
    def latest(self) -> list[tuple[str, int]]:
        return list(zip(self.names, self.rows[-1], strict=True))

    @property
    def standing(self) -> str:
        scores, names = self.rows[-1], self.names
        leader = scores.index(max(scores))
        if self.winning_column is not None and self.is_impersonal:
            return say(_("{name} won the match!"), name=names[leader])
        if self.winning_column == 0:
            return _("You won the match!")
        if self.winning_column is not None:
            return say(_("You lost the match. {name} won it."), name=names[leader])
        if scores.count(scores[leader]) > 1:
            return _("The match is level")
        if leader == 0 and not self.is_impersonal:
            return _("You lead the match")
        return say(_("{name} leads the match"), name=names[leader])
