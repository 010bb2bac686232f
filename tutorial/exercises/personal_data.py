"""What the exercises keep about a learner."""

from typing import Any

from django.db.models import Count, QuerySet, Sum

from game.serving.batches import Steps, deleting, each_of, in_batches, updating
from tutorial.exercises.models import Attempt, Run, Standing
from tutorial.exercises.progress.mastery import Skill


def merge(guest: int, account: int) -> Steps:
    """Nothing falls below what either had, and no record rises above what either reached."""
    for mode in Run.Mode:
        _leave_one_run_open(guest, account, mode)
    # Runs go first, so that deleting the guest midway could take no attempt of the account's.
    yield from updating(Run.objects.filter(learner=guest), learner=account)
    for attempts in in_batches(Attempt.objects.filter(learner=guest)):
        _keep_the_better_attempts(attempts, account)
        attempts.update(learner=account)
        yield
    _join_standings(guest, account)


def erase(learner: int) -> Steps:
    for model in (Attempt, Run):
        yield from deleting(model.objects.filter(learner=learner))


def export(learner: int | None) -> dict[str, Any]:
    standing = Standing.objects.of(learner)
    attempts = Attempt.objects.filter(learner=learner).order_by("pk")
    runs = Run.objects.filter(learner=learner).order_by("started")
    return {
        "score": standing.score,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "skills": standing.skills,
        "attempts": each_of(
            attempts.values(
                *("question_data", "run", "hints", "answer", "right"),
                *("slips", "points", "answered_at", "missed_at"),
            )
        ),
        "runs": each_of(runs.values("id", "mode", "answered", "right", "is_over", "started")),
    }


def _keep_the_better_attempts(guests: QuerySet[Attempt], account: int) -> None:
    """A question that both have met counts once."""
    met = list(guests.values_list("question_id", flat=True))
    shared = Attempt.objects.filter(learner=account, question_id__in=met)
    if ours := {attempt.question_id: attempt for attempt in shared}:
        pairs = ((each, ours[each.question_id]) for each in guests if each.question_id in ours)
        Attempt.objects.filter(pk__in=[min(pair, key=_worth).pk for pair in pairs]).delete()


def _worth(attempt: Attempt) -> tuple[int, bool, bool, int]:
    return attempt.points, attempt.answered_at is not None, not attempt.is_repeat, attempt.hints


def _leave_one_run_open(guest: int, account: int, mode: Run.Mode) -> None:
    """The furthest goes on. Another test is not ended, since its part would count as a result."""
    going = Run.objects.filter(learner__in=[guest, account], mode=mode, is_over=False)
    furthest_first = going.order_by("-answered", "-started").values_list("pk", flat=True)
    others = Run.objects.filter(pk__in=list(furthest_first[1:]))
    if mode == Run.Mode.TEST:
        Attempt.objects.filter(run__in=others).update(run=None)
        others.delete()
    else:
        others.update(is_over=True)


def _join_standings(guest: int, account: int) -> None:
    """Not replayed from the attempts: two histories in turn would break and join their streaks."""
    ours, theirs = Standing.objects.of(account), Standing.objects.of(guest)
    counted = Attempt.objects.answered_by(account).filter(is_repeat=False).order_by()
    answered = dict(counted.values_list("kind").annotate(Count("pk")))
    ours.score = counted.aggregate(score=Sum("points", default=0))["score"]
    ours.answered = sum(answered.values())
    ours.streak = max(ours.streak, theirs.streak)
    ours.best_streak = max(ours.best_streak, theirs.best_streak)
    ours.skills = {
        kind: vars(_joined_skill(ours.skill(kind), theirs.skill(kind), answered.get(kind, 0)))
        for kind in answered | ours.skills | theirs.skills
    }
    ours.save()


def _joined_skill(ours: Skill, theirs: Skill, answered: int) -> Skill:
    return Skill(
        steps=max(ours.steps, theirs.steps),
        answered=answered,
        probed=sorted({*ours.probed, *theirs.probed}),
        suspected=ours.suspected | theirs.suspected,
    )
