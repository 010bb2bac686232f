"""Checking an account's secrets, within the limits on guessing, and changing them.

A change hashes first, and is stored only if no other change came between.
"""

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.serving import limits
from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.serving.pages import STALE
from tutorial.learners import recovery
from tutorial.learners.credentials import name_key
from tutorial.learners.models import Learner


def sign_up(guest: int, name: str, password: str) -> Learner | None:
    """None if someone has just taken the name, or this guest has just signed up."""
    fields = {"name": name, "name_key": name_key(name), "password": make_password(password)}
    fields |= recovery.new_code()
    try:
        with writing_for(guest):
            is_made = Learner.objects.guests().filter(pk=guest).update(guest_key=None, **fields)
            return Learner.objects.get(pk=guest) if is_made else None
    except IntegrityError:
        return None


def change_password(learner: Learner, password: str) -> None:
    _store(learner, password=make_password(password))


def replace_code(learner: Learner) -> None:
    _store(learner, **recovery.new_code())


def reset(learner: Learner, password: str, spent_code: str) -> None:
    _store(learner, password=make_password(password), **recovery.new_code(spent_code))


def _store(learner: Learner, **fields: str) -> None:
    as_checked = {"password": learner.password, "recovery_code": learner.recovery_code}
    with writing_for(learner.pk):
        if not Learner.objects.filter(pk=learner.pk, **as_checked).update(**fields):
            raise TryLater(_("This account's password or code was changed just now."), STALE)
        learner.refresh_from_db()


class TooManyGuesses(Exception):
    pass


def by_password(request: HttpRequest, name: str, password: str) -> Learner | None:
    key, address = name_key(name), limits.address_of(request)
    if not (
        limits.GUESSES_FROM_ONE_PLACE.allows(f"{key} {address}")
        and limits.GUESSES_AT_A_NAME.allows(key)
        and limits.SIGN_INS.allows(address)
    ):
        raise TooManyGuesses
    learner = authenticate(request, username=name, password=password)
    if not isinstance(learner, Learner):
        return None
    limits.GUESSES_FROM_ONE_PLACE.forget(f"{key} {address}")
    return learner


def by_code(request: HttpRequest, name: str, digits: str) -> Learner | None:
    """A code is too long to guess, so others cannot use up its owner's tries."""
    key, address = name_key(name), limits.address_of(request)
    if not (limits.CODE_GUESSES.allows(f"{key} {address}") and limits.SIGN_INS.allows(address)):
        raise TooManyGuesses
    if learner := recovery.owner_of(name, digits):
        limits.CODE_GUESSES.forget(f"{key} {address}")
        limits.GUESSES_FROM_ONE_PLACE.forget(f"{key} {address}")
        limits.GUESSES_AT_A_NAME.forget(key)
    return learner
