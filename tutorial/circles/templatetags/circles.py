from typing import Any
from uuid import uuid4

from django import template

from game.referee.models import ScoreSheet
from game.table.sitters import listed_name
from tutorial.circles import calls, results
from tutorial.circles.models import Circle, Member

register = template.Library()


@register.inclusion_tag("circles/_entry.html", takes_context=True)
def own_circle(context: template.RequestContext) -> dict[str, Any]:
    """One circle, with the reader's latest opponent in it. Nothing for those who have none."""
    own = calls.memberships(context["request"].find_learner())
    return {"me": own[0], "new_game": uuid4()} if own else {}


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
        # The circle also counts the games that the two have played in one room.
        if any(score := own.score_against(other)):
            names = [listed_name(people[each], people[learner]) for each in (learner, key)]
            found["running_score"] = list(zip(names, score, strict=True))
    return found | {"circle": own.circle}


@register.simple_tag
def circle_of_sheet(sheet: ScoreSheet) -> Circle | None:
    lineup = results.Named.sheet(sheet).lineup()
    return lineup.scorer.circle if lineup else None
