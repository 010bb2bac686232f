"""Copies the four logs of answers and the learners' own positions into the one log."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

from django.db import migrations
from django.utils import timezone

BATCH = 2000
Rows = Callable[[str], Any]
Entries = Iterator[dict[str, Any]]


def exercises(rows: Rows) -> Entries:
    for row in rows("exercises.Attempt").values().iterator(BATCH):
        if re.fullmatch("[0-9a-f]+-[0-9]+-[0-9]", row["question_id"]):
            source = "lesson"
        else:
            source = "exercise" if row["answered_at"] or row["hints"] else "real cards"
        del row["id"], row["run_id"]
        yield {"source": source, "due_at": row.pop("missed_at"), **row}


def puzzles(rows: Rows) -> Entries:
    for row in rows("puzzles.PuzzleAttempt").values().iterator(BATCH):
        del row["id"]
        code, sitting = row.pop("code"), row.pop("sitting")
        yield {
            "source": "puzzle",
            "question_id": f"{code} {sitting}",
            "is_repeat": sitting > 0,
            "kind": row.pop("theme"),
            "answer": row.pop("moves").split(),
            "hints": int(row.pop("hinted")),
            **answered(row.pop("answered_at")),
            **row,
        }


def own_positions(rows: Rows) -> Entries:
    for own in rows("puzzles.OwnPosition").iterator(BATCH):
        yield {
            "learner_id": own.learner_id,
            "source": "game",
            "question_id": f"{own.code} game",
            "kind": own.theme,
            "answer": [own.played],
            "sittings": own.sittings,
            "right_in_a_row": own.right_in_a_row,
            "due_at": own.due_on and timezone.make_aware(datetime.combine(own.due_on, time())),
        }


def marks(rows: Rows) -> Entries:
    """What they told of a skill is among the exercises, so these name no kind."""
    for quiz in rows("lessons.Quiz").select_related("learner").iterator(BATCH):
        for number, mark in quiz.marks.items():
            typed, misses, right = mark["typed"], mark["misses"], mark["right"]
            has_tried_twice = misses + right == 2
            yield {
                "learner_id": quiz.learner_id,
                "source": "lesson",
                "question_id": f"{quiz.lesson} {quiz.seed}-{quiz.sitting}-{number}",
                "answer": typed,
                "right": right and not misses,
                **({"second_try": {"typed": typed, "right": right}} if has_tried_twice else {}),
                **answered(quiz.passed_at or quiz.learner.joined if right or misses else None),
            }


def claims(rows: Rows) -> Entries:
    """A seat that a deleted learner has left keeps no claims."""
    held = rows("guided.Claim").exclude(part__player__learner=None)
    for claim in held.select_related("part__player", "part__round").iterator(BATCH):
        yield {
            "learner_id": claim.part.player.learner_id,
            "source": "real cards",
            "question_id": f"{claim.part.round_id} {claim.turn} {claim.about}",
            "answer": [claim.said],
            **answered(claim.part.round.started),
        }


def answered(when: datetime | None) -> dict[str, Any]:
    return {"answered_at": when, "day": when and timezone.localdate(when)}


def gather(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias).order_by("pk")

    log = rows("questions.Attempt")
    for read in (exercises, puzzles, own_positions, marks, claims):
        entries = read(rows)
        while batch := [log.model(**entry) for entry in islice(entries, BATCH)]:
            log.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [
        ("questions", "0001_initial"),
        ("exercises", "0001_initial"),
        ("guided", "0001_initial"),
        ("lessons", "0002_quiz"),
        ("puzzles", "0001_initial"),
    ]

    operations = [migrations.RunPython(gather)]
