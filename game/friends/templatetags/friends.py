from typing import Any
from uuid import UUID, uuid4

import segno
from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from game.friends.agenda import agenda
from game.friends.forms import OnePhoneForm
from game.friends.room import last_on_one_phone
from game.friends.talk import PHRASES
from game.friends.views import way_back
from game.table.models import Player, StoredMatch
from game.table.sitters import among_people
from game.table.views.access import seat_or_404
from game.wording.caching import cached_by_language
from game.wording.sentences import all_of

register = template.Library()


@register.inclusion_tag("friends/_agenda.html", takes_context=True)
def games_with_friends(context: template.RequestContext) -> dict[str, Any]:
    return {"entries": agenda(context["request"].find_learner(), context.get("kinds"))}


@register.inclusion_tag("friends/_same_people.html", takes_context=True)
def same_people_again(context: template.RequestContext) -> dict[str, Any]:
    """One tap for those who shared this phone, if their finished match is the latest game."""
    if not any(kind.way == StoredMatch.Way.ON_ONE_PHONE for kind in context["kinds"]):
        return {}
    learner = context["request"].find_learner()
    players = last_on_one_phone(learner)
    if not players or not players[0].match.has_ended:
        return {}
    if Player.objects.of(learner).filter(last_dealt__gt=players[0].last_dealt).exists():
        return {}
    return {
        "names": all_of(each.shown_name for each in players),
        "faces": [among_people(each, with_name=True).face for each in players],
        "entries": OnePhoneForm.fields_for(players),
        "new_id": uuid4(),
    }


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
