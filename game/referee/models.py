import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.rules.recounting import SurReport
from game.rules.ruleset import Rules
from game.rules.tallies import Tally
from game.serving import limits
from game.serving.forms import new_id
from game.serving.locks import writing_for

FORMAT = 1
MOST_ROUNDS, LONGEST_OCCASION = 200, 64
TOO_MANY_SHEETS = _("You have too many score sheets. Delete an old one first.")


class ScoreSheetQuerySet(models.QuerySet["ScoreSheet"]):
    def kept_by(self, learner: int | None) -> Self:
        """Newest first."""
        return self.filter(owner=learner).order_by("-started", "id")

    def room_for(self, learner: int) -> int:
        return limits.MOST_SCORE_SHEETS - self.kept_by(learner).count()

    def with_rounds(self) -> Self:
        return self.prefetch_related("rounds")


class ScoreSheet(models.Model):
    """A match played with real cards. Its scores are worked out from what was entered."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="score_sheets")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules = models.JSONField()
    #: In order of play, starting with whoever deals the first round.
    players = models.JSONField()
    started = models.DateTimeField(default=timezone.now)
    #: From a file. If it meets its original, the original stays, and so do its links.
    was_loaded = models.BooleanField(default=False, db_default=False)
    #: The site's name for what it is kept for, such as a game in a tournament. Such a sheet holds
    #: one match, and its names and rules are fixed.
    occasion = models.CharField(max_length=LONGEST_OCCASION, default="", db_default="")

    objects = ScoreSheetQuerySet.as_manager()

    def __str__(self) -> str:
        return f"score sheet {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("referee:sheet", args=[self.id])

    def close_gaps(self) -> None:
        """Older sheets may lack a round. Pages number the rounds by their order, and so do we."""
        for number, each in enumerate(self.rounds.all(), start=1):
            if each.number != number:
                each.number = number
                each.save(update_fields=["number"])

    def save_round(
        self,
        number: int,
        tallies: Sequence[Tally],
        reports: Sequence[SurReport],
        *,
        keeps_tie_break: bool = False,
    ) -> None:
        facts: dict[str, Any] = {
            "tallies": [asdict(tally) for tally in tallies],
            "sur_reports": [asdict(report) for report in reports],
            "totals": [],
        }
        if not keeps_tie_break:
            facts["tie_break"] = {}
        self.rounds.update_or_create(number=number, defaults=facts)

    def save_totals(self, number: int, totals: Sequence[int]) -> None:
        facts = {"totals": totals, "tallies": [], "sur_reports": [], "tie_break": {}}
        self.rounds.update_or_create(number=number, defaults=facts)

    def add_missing_reports(self, reports: Mapping[int, SurReport]) -> None:
        lacking = [each for each in self.rounds.all() if each.tallies and not each.sur_reports]
        for each in lacking:
            each.sur_reports = [asdict(reports[each.number])]
        SheetRound.objects.bulk_update(lacking, ["sur_reports"])

    def break_tie(self, number: int, answers: dict[str, int]) -> None:
        self.rounds.filter(number=number).update(tie_break=answers)

    def remove_round(self, number: int) -> None:
        self.rounds.filter(number=number).delete()


def start_sheet(
    learner: int, names: Sequence[str], rules: Rules, form_id: uuid.UUID, occasion: str = ""
) -> ScoreSheet:
    """The same form from the same learner starts one sheet."""
    facts = {"owner_id": learner, "rules": rules.switches(), "players": names}
    sheet_id = new_id(form_id, learner, facts)
    with writing_for(learner):
        if started := ScoreSheet.objects.filter(id=sheet_id).first():
            return started
        if ScoreSheet.objects.room_for(learner) < 1:
            raise PermissionDenied(TOO_MANY_SHEETS)
        return ScoreSheet.objects.create(id=sheet_id, occasion=occasion, **facts)


class SheetRound(models.Model):
    sheet = models.ForeignKey(ScoreSheet, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    #: A round has either each side's counts, or its total as it was typed.
    tallies = models.JSONField()
    totals = models.JSONField(default=list)
    #: What was answered to break a tie, where one round is the whole match.
    tie_break = models.JSONField(default=dict)
    #: The surs as they were entered under each choice of rules, the latest first.
    #: A round from before these were kept has none.
    sur_reports = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_count_a_round")
        ]

    def __str__(self) -> str:
        return f"round {self.number}"

    def reports(self) -> list[SurReport]:
        return [
            SurReport(**each | {"rules": Rules.from_switches(each["rules"])})
            for each in self.sur_reports
        ]
