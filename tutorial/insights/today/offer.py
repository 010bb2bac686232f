"""The one button, and the words around it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game.serving.requests import SiteRequest
from tutorial.insights.today.outing import Outing
from tutorial.insights.today.plan import Needs
from tutorial.insights.today.stints import CAN_BE_TURNED_DOWN


@dataclass(frozen=True)
class TodaysOffer:
    heading: str
    label: str
    url: str
    contents: str
    #: The same, without its lesson or its round.
    other_url: str | None


def todays_offer(request: SiteRequest, needs: Needs) -> TodaysOffer:
    outing, url = Outing.todays(request), reverse("insights:today")
    if outing is None:
        heading, label, stints = _("Got five minutes?"), _("Today’s practice"), needs.plan()
    elif outing.is_over:
        heading, label = _("Today’s practice is done"), _("Five more minutes")
        stints = needs.plan(outing.without)
    elif stints := outing.to_come(needs.learner):
        heading, label = _("Where were we?"), _("Finish today’s practice")
    else:
        heading, label = _("Today’s practice is done"), _("See how today went")
        url = reverse("insights:go_on")
    contents = _(", then ").join(stint.name for stint in stints)
    if outing and outing.is_over:
        contents = _("If you would like more: {contents}").format(contents=contents)
    main = next((each.activity for each in stints if each.activity in CAN_BE_TURNED_DOWN), None)
    return TodaysOffer(
        heading,
        label,
        url,
        capfirst(contents),
        reverse("insights:today", query={"without": main.value}) if main else None,
    )
