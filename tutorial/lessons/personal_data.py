"""What the lessons keep about a learner."""

from typing import Any

from tutorial.lessons.models import Completion, Quiz


def merge(guest: int, account: int) -> None:
    """There is one row of each kind for a lesson, so this is one short step."""
    done = Completion.objects.filter(learner=account).values("lesson")
    Completion.objects.filter(learner=guest).exclude(lesson__in=done).update(learner=account)
    # Of two goes at one lesson's questions the account's stays, unless only the guest passed.
    passed = Quiz.objects.passed_by(guest).values("lesson")
    Quiz.objects.filter(learner=account, passed_at=None, lesson__in=passed).delete()
    begun = Quiz.objects.filter(learner=account).values("lesson")
    Quiz.objects.filter(learner=guest).exclude(lesson__in=begun).update(learner=account)


def export(learner: int | None) -> dict[str, Any]:
    completions = Completion.objects.filter(learner=learner).order_by("done_at")
    quizzes = Quiz.objects.filter(learner=learner).order_by("pk")
    return {
        "lessons": list(completions.values("lesson", "done_at")),
        "quizzes": list(quizzes.values("lesson", "seed", "sitting", "marks", "passed_at")),
    }
