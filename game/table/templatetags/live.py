from collections.abc import Iterable
from typing import Any

from django import template
from django.urls import reverse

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
    source, attendance = reverse("live", args=[match.id]), presence.attendance(match, players)
    return live_at(
        context, source, match.version, attendance, address, waiting=waiting, summons=summons
    )


@register.inclusion_tag("table/_live.html", takes_context=True)
def live_at(
    context: template.RequestContext,
    source: str,
    version: int,
    attendance: object,
    address: str,
    *,
    waiting: bool = False,
    summons: str = "",
) -> dict[str, Any]:
    """The same for anything else whose `source` answers as a match's does."""
    # htmx would bring the inside of a <noscript> to life.
    refreshes = waiting and not is_sent_by_script(context.request)
    return {
        "source": source,
        "version": version,
        "address": address,
        "attendance": attendance,
        "is_whole_page": not wants_fragment(context.request),
        "summons": summons,
        "refreshes_to": refreshing.address_for(address) if refreshes else None,
    }
