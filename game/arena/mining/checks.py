"""What a position must pass to be a puzzle."""

from pathlib import Path

from game.arena.mining.clarity import lead_of, values_in
from game.bots.analysis import MISTAKE_FROM, WIDTH, Analysis, analyse
from game.coach import Theme, rival_of, theme_of
from game.rules.view import View

NARROW, WIDER = 200, 2 * WIDTH
#: The lead that the other two searches must find for the same moves.
AGREED_LEAD = 1.0


def is_clear(analysis: Analysis) -> bool:
    """One idea is best, and any other move is a mistake."""
    return lead_of(analysis.accepted, values_in(analysis)) >= MISTAKE_FROM


def second_opinion(view: View, second_weights: Path) -> Analysis:
    return analyse(view, width=NARROW, weights=second_weights)


def is_confirmed(view: View, analysis: Analysis, second: Analysis) -> bool:
    """By the second opinion, and by a wider search. An exact answer needs neither."""
    accepted = analysis.accepted

    def agrees(other: Analysis) -> bool:
        return lead_of(accepted, values_in(other)) >= AGREED_LEAD

    return analysis.is_exact or (agrees(second) and agrees(analyse(view, width=WIDER)))


def theme_in(view: View, analysis: Analysis) -> Theme | None:
    """Why the best move beats the one that tempts most, if any is worse."""
    rival = rival_of(view, analysis, analysis.best.move)
    return theme_of(view, analysis, rival) if rival else None
