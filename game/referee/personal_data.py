"""What the referee keeps about a learner."""

from typing import Any

from game.referee.models import ScoreSheet
from game.serving.batches import Steps, deleting, each_of, updating

#: A sheet may have 200 rounds.
SHEETS_AT_ONCE = 10


def merge(guest: int, account: int) -> Steps:
    return updating(ScoreSheet.objects.kept_by(guest), owner=account)


def erase(learner: int) -> Steps:
    return deleting(ScoreSheet.objects.kept_by(learner), SHEETS_AT_ONCE)


def export(learner: int | None) -> dict[str, Any]:
    return {"score_sheets": map(_exported, each_of(ScoreSheet.objects.kept_by(learner).reverse()))}


def _exported(sheet: ScoreSheet) -> dict[str, Any]:
    rounds = sheet.rounds.values("number", "tallies", "tie_break", "sur_reports")
    tie_breaks = {each["number"]: each["tie_break"] for each in rounds if each["tie_break"]}
    reports = {each["number"]: each["sur_reports"] for each in rounds if each["sur_reports"]}
    return {
        "started": sheet.started,
        "rules": sheet.rules,
        "players": sheet.players,
        "rounds": [each["tallies"] for each in rounds],
        **({"tie_breaks": tie_breaks} if tie_breaks else {}),
        **({"sur_reports": reports} if reports else {}),
    }
