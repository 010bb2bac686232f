"""The coach's reasons in words."""

from game.wording.coaching.comments import in_words, marked_by
from game.wording.coaching.ideas import idea
from game.wording.coaching.terms import (
    estimate_note,
    label_name,
    lead,
    part_name,
    suggest,
    theme_name,
)

__all__ = [
    "estimate_note",
    "idea",
    "in_words",
    "label_name",
    "lead",
    "marked_by",
    "part_name",
    "suggest",
    "theme_name",
]
