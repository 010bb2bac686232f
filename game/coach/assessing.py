"""What is worth keeping of one move's analysis."""

from typing import NamedTuple

from game.bots.analysis import Analysis, Label, analyse
from game.bots.forecast import CHANCE_DIGITS, in_percent
from game.bots.kinds import likeness
from game.coach import Theme, theme_of
from game.rules.moves import Move
from game.rules.view import View


class MoveResult(NamedTuple):
    turn: int
    #: Whether every legal move was alike.
    is_forced: bool
    played: Move
    best: Move
    points_lost: float
    label: Label
    #: The chance of winning after the best move, and after the one played: in a match, the match.
    win: float
    win_after: float
    #: None when the label is BEST.
    theme: Theme | None
    #: Whether it was made in a last deal that is too large to solve.
    is_cut_short: bool = False
    #: False where a bot stood in for the person.
    is_own: bool = True

    @property
    def drop(self) -> int:
        """In percentage points of the chance of winning."""
        return in_percent(self.win) - in_percent(self.win_after)


def analyse_move(view: View, move: Move) -> MoveResult:
    return assess_move(view, analyse(view), move)


def assess_move(view: View, analysis: Analysis, move: Move) -> MoveResult:
    judgement = analysis.judge(move)
    return MoveResult(
        turn=view.board.turn,
        is_forced=is_forced(view),
        played=move,
        best=analysis.best.move,
        points_lost=round(float(judgement.points_lost), 3),
        label=judgement.label,
        win=round(float(analysis.best.chance), CHANCE_DIGITS),
        win_after=round(float(analysis.option(move).chance), CHANCE_DIGITS),
        theme=theme_of(view, analysis, move) if judgement.better else None,
        is_cut_short=analysis.is_cut_short,
    )


def is_forced(view: View) -> bool:
    return len(set(map(likeness, view.legal_moves()))) == 1
