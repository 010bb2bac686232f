from typing import Any
from uuid import UUID

import segno
from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from game.friends.agenda import agenda
from game.friends.talk import PHRASES
from game.friends.views import way_back
from game.table.views.access import seat_or_404
from game.wording.caching import cached_by_language

register = template.Library()


@register.inclusion_tag("friends/_agenda.html", takes_context=True)
def games_with_friends(context: template.RequestContext) -> dict[str, Any]:
    return {"entries": agenda(context["request"].find_learner(), context.get("kinds"))}


@register.inclusion_tag(way_back.TEMPLATE, takes_context=True)
def way_back_to_friends(context: template.RequestContext, game_id: UUID) -> dict[str, Any]:
    return way_back.way_back_to(seat_or_404(context["request"], game_id))


@register.simple_tag
@cached_by_language
def phrase_buttons() -> SafeString:
    button = '<button class="button quiet" name="phrase" value="{}">{}</button>'
    return format_html_join("", button, PHRASES.items())


@register.filter
def qr_code(link: str) -> SafeString:
    """Dark on white in both themes, since many cameras read nothing else."""
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
