"""Turning a guest into an account, merging one into another, and recovery codes."""

import secrets

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction

from game.language.reading import squeeze
from game.referee.models import ScoreSheet
from game.table.models import Game
from tutorial.exercises.attempts import rebuild_standing
from tutorial.exercises.models import Attempt, Run
from tutorial.learners.models import Learner
from tutorial.lessons.models import Completion

RECOVERY_GROUPS, GROUP_DIGITS = 5, 4


def sign_up(guest: int, name: str, password: str) -> tuple[Learner, str]:
    learner = Learner.objects.get(pk=guest)
    learner.name, learner.name_key, learner.guest_key = name, squeeze(name), None
    return learner, set_secrets(learner, password)


def set_secrets(learner: Learner, password: str) -> str:
    """Saves a new password and returns a new recovery code: digits, easy on either keyboard."""
    groups = [
        str(secrets.randbelow(10**GROUP_DIGITS)).zfill(GROUP_DIGITS) for _ in range(RECOVERY_GROUPS)
    ]
    learner.set_password(password)
    learner.recovery_code = make_password("".join(groups))
    with transaction.atomic():
        learner.save()
    return "-".join(groups)


def recoverable(name: str, code: str) -> Learner | None:
    learner = Learner.objects.filter(name_key=squeeze(name)).first()
    digits = "".join(filter(str.isdecimal, squeeze(code)))
    # With no such learner the check still hashes, so its time does not tell names apart.
    stored = learner.recovery_code if learner else make_password(None)
    return learner if check_password(digits, stored) else None


@transaction.atomic
def merge_guest(guest: int, account: int) -> None:
    """Moves everything to the account. What both have done counts once, as first done."""
    both = Learner.objects.select_for_update().filter(pk__in=[guest, account]).order_by("pk")
    if not any(learner.pk == guest and learner.guest_key for learner in both):
        return
    done = Completion.objects.filter(learner=account).values("lesson")
    Completion.objects.filter(learner=guest).exclude(lesson__in=done).update(learner=account)
    _drop_second_attempts(guest, account)
    for model in (Attempt, Run):
        model.objects.filter(learner=guest).update(learner=account)
    for owned in (Game, ScoreSheet):
        owned.objects.filter(owner=guest).update(owner=account)
    Learner.objects.filter(pk=guest).delete()
    rebuild_standing(account)


def _drop_second_attempts(guest: int, account: int) -> None:
    guests = Attempt.objects.filter(learner=guest)
    shared = Attempt.objects.filter(learner=account, question_id__in=guests.values("question_id"))
    for ours in shared:
        theirs = guests.get(question_id=ours.question_id)
        came_first = theirs.answered_at is not None and (
            ours.answered_at is None or theirs.answered_at < ours.answered_at
        )
        (ours if came_first else theirs).delete()
