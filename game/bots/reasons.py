"""The coach at the path that other programs were given. Each call runs a search of its own."""

from game.bots.analysis import analyse
from game.bots.sight import sur_cards, unseen_cards  # noqa: F401
from game.coach import Reason, reasons_for, rival_of, why_better
from game.coach.reasons import *  # noqa: F403
from game.rules.board import View
from game.rules.moves import Move
from game.rules.refusals import IllegalMove, NotInHand


class Retired(Reason):
    """Stands for each kind that the coach no longer gives, so that a test for one still runs."""


ExactMargin = ExposesPrize = ExposesValue = KeepsValue = LaysDownValue = Retired
LeavesFewCaptures = LeavesLeastSurRisk = LeavesMoreCaptures = LosesLastCapture = Retired
MissesClubs = MissesClubsRace = MissesPoints = MissesSetUp = MissesSur = Retired
SearchPrefers = ShieldsValue = WinsLastCapture = WorseMargin = Retired


def why_good(view: View, move: Move) -> list[Reason]:
    """What speaks for a move that the analysis likes, weightiest first; never empty."""
    _check(view, move)
    analysis = analyse(view)
    rival = rival_of(view, analysis, move)
    return why_better(view, analysis, move, rival) if rival else reasons_for(view, analysis, move)


def why_worse(view: View, played: Move, better: Move) -> list[Reason]:
    """Where `played` falls short of the `better` move, weightiest first; never empty."""
    return why_better(view, analyse(view), better, played)


def _check(view: View, move: Move) -> None:
    if move.card not in view.hand:
        raise IllegalMove(NotInHand(move.card), view.board.turn)
    view.board.play(move)
