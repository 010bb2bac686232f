"""Recovery codes: digits, easy on either keyboard.

The database holds a code's hash, and its seed until the learner has kept it. The seed gives the
code only together with the site's secret key, which is in no database or backup.
"""

import secrets
from textwrap import wrap

from django.contrib.auth.hashers import check_password, make_password
from django.core.signing import BadSignature, Signer
from django.utils.crypto import salted_hmac

from game.serving.locks import writing_for
from tutorial.learners.models import Learner

CODE_LENGTH, GROUP_LENGTH = 20, 4
_SALT = "recovery seed"


def new_code(spent: str = "") -> dict[str, str]:
    """The learner's fields for a new code. Hashing is slow, so call this before taking a lock.

    `spent` is the code that a reset has used up.
    """
    seed = Signer(salt=_SALT).sign(_trace_of(spent) + secrets.token_urlsafe(24))
    return {"recovery_seed": seed, "recovery_code": make_password(_digits(seed))}


def unkept_code(learner: Learner) -> str | None:
    try:
        Signer(salt=_SALT).unsign(learner.recovery_seed)
    except BadSignature:
        # No seed, or one from under another secret key, which would now give a wrong code.
        return None
    return "-".join(wrap(_digits(learner.recovery_seed), GROUP_LENGTH))


def fingerprint(learner: Learner) -> str:
    """Tells the learner's present code from an earlier one, and reveals neither."""
    return salted_hmac("code shown", learner.recovery_code, algorithm="sha256").hexdigest()[:16]


def mark_kept(learner: Learner) -> None:
    with writing_for(learner.pk):
        same_code = Learner.objects.filter(pk=learner.pk, recovery_code=learner.recovery_code)
        same_code.update(recovery_seed="")


def owner_of(name: str, digits: str) -> Learner | None:
    learner = Learner.objects.named(name).first()
    # With no such learner the check still hashes, so its time does not tell names apart.
    stored = learner.recovery_code if learner else make_password(None)
    return learner if check_password(digits, stored) else None


def has_just_spent(name: str, digits: str) -> bool:
    """Whether this code reset the account, whose owner has yet to keep the next."""
    seed = Learner.objects.named(name).values_list("recovery_seed", flat=True).first()
    return (seed or "").startswith(_trace_of(digits))


def _trace_of(spent: str) -> str:
    return salted_hmac("spent code", spent, algorithm="sha256").hexdigest()[:16]


def _digits(seed: str) -> str:
    number = int(salted_hmac("recovery code", seed, algorithm="sha256").hexdigest(), 16)
    return str(number % 10**CODE_LENGTH).zfill(CODE_LENGTH)
