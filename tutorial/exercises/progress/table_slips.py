"""A slip made at the table, kept for the trainer."""

from hashlib import sha256
from typing import Any

from django.utils import timezone

from game.serving.locks import writing_for
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.questions.kind import Difficulty, Kind
from tutorial.exercises.questions.position import position_of
from tutorial.exercises.questions.question import Flow, Question
from tutorial.exercises.questions.task import Verdict


def keep_slip(learner: int, task: Kind[Any], verdict: Verdict) -> None:
    """The position comes back as a question, and the slips that it shows are drilled.

    It costs no points, streak or level, and counts once however often it is sent.
    """
    identity = sha256(f"{task.slug} {position_of(task)}".encode()).hexdigest()[:32]
    question = Question(task, Difficulty.EASY, Flow.MISTAKES, identity)
    with writing_for(learner):
        attempt = Attempt.objects.stored_or_new(learner, question)
        attempt.missed_at, attempt.slips = timezone.now(), [slip.slug for slip in verdict.slips]
        attempt.save()
        standing = Standing.objects.of(learner)
        standing.suspect(task.slug, attempt.slips)
        standing.save()
