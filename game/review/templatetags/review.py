"""Pieces of the review for any page that loads review.css."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.bots.analysis import Option
from game.review.comparing import SideBySide
from game.rules.view import View
from game.wording import coaching, moves, numbers, sentences

register = template.Library()

for wording in (
    coaching.chance_name,
    coaching.estimate_note,
    coaching.label_name,
    moves.name_move,
    numbers.finely,
    numbers.percent,
    sentences.any_of,
):
    register.filter(wording)


@register.inclusion_tag("review/_side_by_side.html")
def side_by_side(view: View, played: Option, best: Option) -> dict[str, Any]:
    return {"compared": SideBySide(played, best), "has_sides": view.board.rules.sides > 2}


@register.simple_tag
def leads_to(url: str) -> SafeString:
    """A link's attributes, for a swap that stands in for its page."""
    return format_html('href="{0}" hx-get="{0}"', url)
