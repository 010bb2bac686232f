"""All that is stored about a learner, as JSON."""

from typing import Any

from game.referee.models import ScoreSheet
from game.rules.record import record_of
from game.table.models import Game
from tutorial.exercises.attempts import standing_of
from tutorial.exercises.models import Attempt, Run
from tutorial.learners.models import Learner
from tutorial.lessons.models import Completion

FORMAT = 1


def export(learner: int | None) -> dict[str, Any]:
    standing = standing_of(learner)
    attempts = Attempt.objects.filter(learner=learner).order_by("pk")
    games = Game.objects.filter(owner=learner).order_by("started").prefetch_related("moves")
    completions = Completion.objects.filter(learner=learner).order_by("done_at")
    runs = Run.objects.filter(learner=learner).order_by("started")
    sheets = ScoreSheet.objects.filter(owner=learner).order_by("started")
    return {
        "format": FORMAT,
        "learner": Learner.objects.filter(pk=learner or 0).values("name", "joined").first(),
        "score": standing.score,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "skills": standing.skills,
        "lessons": list(completions.values("lesson", "done_at")),
        "attempts": list(
            attempts.values(
                *("question_data", "run", "hints", "answer", "right"),
                *("slips", "points", "answered_at", "missed_at"),
            )
        ),
        "runs": list(runs.values("id", "mode", "answered", "right", "is_over", "started")),
        "games": [_game(game) for game in games],
        "score_sheets": [
            {
                "started": sheet.started,
                "rules": sheet.rules,
                "players": sheet.players,
                "rounds": [each.tallies for each in sheet.rounds.all()],
            }
            for sheet in sheets.prefetch_related("rounds")
        ],
    }


def _game(game: Game) -> dict[str, Any]:
    state = game.replay()
    facts = {"id": game.id, "started": game.started, "seat": game.seat, "level": game.level}
    facts |= {"match": game.match, "helped": game.helped}
    facts |= record_of(state)
    if not state.is_over:
        # The deck of an unfinished game would show the bots' hands.
        del facts["deck"]
        facts["opening"] = " ".join(map(str, state.board.opening))
        facts["hand"] = str(state.hands[game.seat])
    return facts
