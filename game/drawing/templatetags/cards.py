"""Cards, boards and verdicts, for every template."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.drawing import rows
from game.drawing.faces import portrait
from game.drawing.pictures import Picture
from game.drawing.verdicts import ShownVerdict
from game.rules.cards import parse_in_order

register = template.Library()
register.filter(portrait)
register.filter("as_cards", parse_in_order)
for tag in (rows.card, rows.cards, rows.pickable, rows.suit, rows.card_backs, rows.club_race):
    register.simple_tag(tag)


@register.simple_tag(takes_context=True)
def board(context: template.Context, picture: Picture) -> SafeString:
    """Draws a position. Of the page around it, it sees only the token for a form."""
    shown = picture.context() | {"csrf_token": context.get("csrf_token")}
    return render_to_string(picture.template, shown)


@register.inclusion_tag("drawing/verdict.html")
def verdict(shown: ShownVerdict) -> dict[str, ShownVerdict]:
    return {"verdict": shown}
