"""Why one move is better than another. The coach uses the bots; they never use it."""

from game.coach.comparing import largest_part, reasons_for, rival_of, why_better
from game.coach.ideas import Idea, idea_for
from game.coach.instinct import likely_move
from game.coach.reasons import Reason
from game.coach.themes import Theme, theme_of

__all__ = [
    "Idea",
    "Reason",
    "Theme",
    "idea_for",
    "largest_part",
    "likely_move",
    "reasons_for",
    "rival_of",
    "theme_of",
    "why_better",
]
