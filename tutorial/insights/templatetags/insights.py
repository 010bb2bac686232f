"""What the pages of the apps below this one show of it."""

from typing import Any

from django import template
from django.template.loader import render_to_string

from game.table.characters import TUTOR
from game.table.forms import LEVEL_NAMES
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.today.offer import todays_offer
from tutorial.insights.today.plan import Profile
from tutorial.insights.today.practice import Practice

register = template.Library()


@register.simple_block_tag(takes_context=True)
def or_today(
    context: template.Context, content: str, *activities: str, unless: object = None
) -> str:
    """A page's own way on, unless one of these activities is being done for today's practice."""
    request = context["request"]
    practice = Practice.of(request)
    if not (practice and practice.is_fresh and practice.steps):
        return content
    if unless or practice.steps[0].activity not in activities:
        return content
    done, length = practice.progress(request.find_learner())
    return render_to_string("insights/_go_on.html", {"done": done, "length": length})


@register.inclusion_tag("insights/_today.html", takes_context=True)
def today_panel(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"offer": todays_offer(request, Profile.of(request)), "tutor": TUTOR}


@register.inclusion_tag("insights/_opponent.html", takes_context=True)
def suggested_opponent(context: template.Context) -> dict[str, Any]:
    level = OwnPlay.of(context["request"].find_learner()).fitting_level
    return {"level": level, "name": level and LEVEL_NAMES[level]}
