"""Checking passwords and recovery codes, within the limits on guessing."""

from django.contrib.auth import authenticate
from django.http import HttpRequest

from game.serving import limits
from tutorial.learners import recovery
from tutorial.learners.credentials import name_key
from tutorial.learners.models import Learner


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
