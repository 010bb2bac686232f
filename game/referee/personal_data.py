"""What the referee keeps about a learner."""

from typing import Any

from game.referee.models import ScoreSheet


def merge(guest: int, account: int) -> None:
    ScoreSheet.objects.kept_by(guest).update(owner=account)


def export(learner: int | None) -> dict[str, Any]:
    sheets = ScoreSheet.objects.kept_by(learner).with_rounds().reverse()
    return {"score_sheets": [_exported(sheet) for sheet in sheets]}


def _exported(sheet: ScoreSheet) -> dict[str, Any]:
    tie_breaks = {each.number: each.tie_break for each in sheet.rounds.all() if each.tie_break}
    return {
        "started": sheet.started,
        "rules": sheet.rules,
        "players": sheet.players,
        "rounds": [each.tallies for each in sheet.rounds.all()],
        **({"tie_breaks": tie_breaks} if tie_breaks else {}),
    }
