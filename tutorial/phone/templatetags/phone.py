from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest

from tutorial.phone import release, routes
from tutorial.phone.middleware import COPY

register = template.Library()


@register.inclusion_tag("phone/_offer.html")
def offer_to_keep(*, or_link: bool = False) -> dict[str, Any]:
    """`or_link` leads to the same page where the site is kept already."""
    if settings.IS_ON_A_PHONE:
        return {"is_kept": or_link}
    return {"release": release.current()}


@register.filter
def has_games_elsewhere(request: HttpRequest | None) -> bool:
    """On the pages where the server would list the open games with friends."""
    if request is None or routes.view_name(request) not in ("home", "table:lobby"):
        return False
    return bool(request.META[COPY].has_games_with_friends)
