from collections.abc import Iterable
from typing import Any
from uuid import uuid4

import grapheme
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.drawing.faces import portrait
from game.friends.room import Room
from game.referee.models import ScoreSheet
from game.table.models import Player, StoredMatch
from game.table.sitters import listed_name
from tutorial.circles import calls, results
from tutorial.circles.lineups import Named
from tutorial.circles.models import Member

register = template.Library()


@register.inclusion_tag("circles/_entry.html", takes_context=True)
def own_circle(context: template.RequestContext) -> dict[str, Any]:
    """One circle, with the reader's latest opponent in it. Nothing for those who have none."""
    own = calls.memberships(context["request"].find_learner())
    return {"me": own[0], "host": calls.waiting_for(own[0]), "new_game": uuid4()} if own else {}


@register.filter
def face(member: Member) -> SafeString:
    """Their first letter, if they chose none."""
    if member.face:
        return portrait(member.face)
    initial = grapheme.slice(member.plain_name, 0, 1)
    return format_html(
        '<span class="portrait" aria-hidden="true" data-initial="{}"></span>', initial
    )


@register.filter
def score_against(own: Member, other: Member) -> tuple[str, str] | None:
    score = own.score_against(other)
    return calls.score_in_words(score, other) if any(score) else None


@register.simple_tag(takes_context=True)
def circle_at_this_table(context: template.RequestContext) -> dict[str, Any]:
    """The circle that holds the people at a table by link, or else what is offered to them."""
    learner, match = context["request"].find_learner(), context["match"]
    people = {each.learner_id: each for each in context["players"] if each.learner_id}
    found: dict[str, Any] = {"running_score": context.get("running_score")}
    if len(people) < 2:
        return found
    states = (Member.State.INSIDE, Member.State.INVITED)
    shared = list(results.circles_of_all(people, states).values())
    if not shared:
        return found | {"may_make": match.has_ended, "name": people[learner].name}
    members = min(shared, key=lambda places: sum(each.is_invited for each in places.values()))
    own = members.pop(learner)
    if own.is_invited:
        return found | {"may_join": match.has_ended, "name": people[learner].name}
    if len(members) == 1:
        ((key, other),) = members.items()
        # The circle also counts games in one room, but none from before a member left it.
        score = own.score_against(other)
        if sum(score) > sum(wins for _name, wins in found["running_score"] or ()):
            names = [listed_name(people[each], people[learner]) for each in (learner, key)]
            found["running_score"] = list(zip(names, score, strict=True))
    return found | {"circle": own.circle}


@register.inclusion_tag("circles/_counted_in.html")
def counted_in(game: ScoreSheet | StoredMatch) -> dict[str, Any]:
    """Of a sheet, or a game on one phone."""
    players: Iterable[Player] = () if isinstance(game, ScoreSheet) else game.players.all()
    return {"seating": Named.of(game, players).seating()}


@register.inclusion_tag("circles/_called.html", takes_context=True)
def who_is_called(context: template.RequestContext, room: Room) -> dict[str, Any]:
    """In a waiting room that is a circle's table, for the members who sit there."""
    own = Member.objects.of(context["request"].find_learner()).inside()
    if not (me := own.filter(circle__table=room.id).select_related("circle").first()):
        return {}
    others = (each for each in me.circle.members.inside() if not room.player_of(each.learner_id))
    return {"circle": me.circle, "here": [each.shown_name for each in others if each.is_here]}
