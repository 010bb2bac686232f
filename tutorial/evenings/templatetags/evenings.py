from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from game.referee.models import ScoreSheet
from game.table.models import StoredMatch
from tutorial.circles.models import Circle, Member
from tutorial.evenings import reporting
from tutorial.evenings.models import RECENT, Evening, id_of

register = template.Library()


@register.simple_tag(takes_context=True)
def evening_of(
    context: template.RequestContext, played: ScoreSheet | StoredMatch
) -> dict[str, Any]:
    """The way back to the evening that it is played for, and whether that has its result."""
    if (report := reporting.report_of(played)) is None:
        return {}
    found: dict[str, Any] = {"url": reverse("evenings:room", args=[report.code])}
    # A guest's copy does not hold the evening.
    for evening in Evening.objects.filter(id=id_of(report.code)):
        if evening.host_id == context["request"].find_learner():
            found["url"] = evening.get_absolute_url()
        tournament, own = evening.replay(), report.score
        game = tournament.drawn.get(report.game)
        if game is None or tournament.stage_of(game) is None:
            found["is_called_off"] = True
        elif game.score and game.is_decided:
            found["is_counted"] = own is not None and own.outcome == game.score.outcome
            found["differs"] = not found["is_counted"]
        else:
            found["differs"] = own is not None and own.winner is not None
    return found


@register.filter
def breakable(address: str) -> SafeString:
    """It wraps after a slash, so that a code that is to be typed stays on one line."""
    return format_html_join(mark_safe("/<wbr>"), "{}", zip(address.split("/")))


@register.simple_tag
def latest_evening(circle: Circle) -> Evening | None:
    recent = Evening.objects.filter(scorer__circle=circle, started__gt=timezone.now() - RECENT)
    return recent.filter(scorer__state=Member.State.INSIDE).order_by("started").last()


@register.simple_tag(takes_context=True)
def own_evening(context: template.RequestContext) -> Evening | None:
    hosted = Evening.objects.hosted_by(context["request"].find_learner())
    return hosted.filter(started__gt=timezone.now() - RECENT).first()
