"""The one button, and the words around it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game.serving.requests import SiteRequest
from tutorial.insights.today.plan import Profile
from tutorial.insights.today.practice import Practice
from tutorial.insights.today.steps import CAN_BE_TURNED_DOWN


@dataclass(frozen=True)
class TodaysOffer:
    heading: str
    label: str
    url: str
    contents: str
    #: The same, without its lesson or its round.
    other_url: str | None


def todays_offer(request: SiteRequest, profile: Profile) -> TodaysOffer:
    practice, url = Practice.todays(request), reverse("insights:today")
    if practice is None:
        heading, label, steps = _("Got five minutes?"), _("Today’s practice"), profile.plan()
    elif practice.is_over:
        heading, label = _("Today’s practice is done"), _("Five more minutes")
        steps = profile.plan(practice.without)
    elif steps := practice.to_come(profile.learner):
        heading, label = _("Where were we?"), _("Finish today’s practice")
    else:
        heading, label = _("Today’s practice is done"), _("See how today went")
        url = reverse("insights:go_on")
    contents = _(", then ").join(step.name for step in steps)
    if practice and practice.is_over:
        contents = _("If you would like more: {contents}").format(contents=contents)
    main = next((each.activity for each in steps if each.activity in CAN_BE_TURNED_DOWN), None)
    return TodaysOffer(
        heading,
        label,
        url,
        capfirst(contents),
        reverse("insights:today", query={"without": main.value}) if main else None,
    )
