"""The coach's reasons in words."""

from game.wording.coaching.comments import in_words, marked_by
from game.wording.coaching.ideas import nudge
from game.wording.coaching.terms import (
    chance_name,
    estimate_note,
    label_name,
    lead,
    part_name,
    suggest,
    theme_name,
)

__all__ = [
    "chance_name",
    "estimate_note",
    "in_words",
    "label_name",
    "lead",
    "marked_by",
    "nudge",
    "part_name",
    "suggest",
    "theme_name",
]
