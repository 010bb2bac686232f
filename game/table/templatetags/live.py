from collections.abc import Iterable
from typing import Any

from django import template

from game.serving.requests import is_sent_by_script, wants_fragment
from game.table import presence, refreshing
from game.table.models import Player, StoredMatch

register = template.Library()


@register.inclusion_tag("table/_live.html", takes_context=True)
def live(
    context: template.RequestContext,
    match: StoredMatch,
    address: str,
    players: Iterable[Player],
    *,
    waiting: bool = False,
    summons: str = "",
) -> dict[str, Any]:
    """Keeps the fragment around it up to date from `address`. A `summons` leads the tab's title.

    Read `match` before whatever the fragment shows, so that its version is never the newer.
    Without a script only a `waiting` page refreshes, since that would wipe a pick or a name.
    """
    if not match.mode.is_live:
        return {}
    # htmx would bring the inside of a <noscript> to life.
    refreshes = waiting and not is_sent_by_script(context.request)
    return {
        "match": match,
        "address": address,
        "attendance": presence.attendance(match, players),
        "is_whole_page": not wants_fragment(context.request),
        "summons": summons,
        "refreshes_to": refreshing.address_for(address) if refreshes else None,
    }
