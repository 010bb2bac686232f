"""What the referee's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from game.referee.forms import seated
from game.referee.models import ScoreSheet
from game.rules.ruleset import Rules
from game.serving.chosen_rules import REFEREES_RULES
from game.serving.errors import NotFound, NotYours
from game.serving.locks import writing_for
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest


def referee_page(
    request: SiteRequest, template: str, context: dict[str, Any], **options: Any
) -> HttpResponse:
    context = {"rules": REFEREES_RULES.of(request), **context}
    return personal_page(request, f"referee/{template}.html", context, **options)


def seated_rules(request: SiteRequest) -> Rules:
    """The referee's rules, for as many players as the page's own choice names."""
    return seated(REFEREES_RULES.of(request), request.GET.get("players", ""))


def own_sheet(request: SiteRequest, sheet_id: UUID) -> ScoreSheet:
    found = ScoreSheet.objects.filter(id=sheet_id).first()
    if found is None:
        raise NotFound(_("There is no such score sheet. You can start a new one."))
    if found.owner_id != request.find_learner():
        raise NotYours(_("This score sheet is someone else's. You can start your own."))
    return found


def refuse_if_fixed(sheet: ScoreSheet) -> ScoreSheet:
    if sheet.occasion:
        raise PermissionDenied(_("This sheet’s names and rules were set by the host."))
    return sheet


@contextmanager
def changing(request: SiteRequest, sheet_id: UUID) -> Iterator[ScoreSheet]:
    """The sheet as it is once nothing else can change it."""
    with writing_for(own_sheet(request, sheet_id).owner_id):
        sheet = own_sheet(request, sheet_id)
        sheet.close_gaps()
        yield sheet
        # Read afresh, since the view may have changed or deleted it in any way.
        for changed in ScoreSheet.objects.filter(id=sheet_id):
            import_string(settings.AFTER_A_RESULT)(changed)
