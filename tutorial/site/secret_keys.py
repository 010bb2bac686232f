"""Noticing that a site's data has met another secret key than the one it was last served with."""

import os

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tutorial.learners.models import Learner
from tutorial.learners.sessions import SessionStore
from tutorial.site.models import KeyInUse

CONSEQUENCES = "every account is signed out, and the links that the earlier key signed do not open"


def is_the_last_key() -> bool | None:
    """None if the data does not tell. That of formats 1 and 2 has only sessions to tell by."""
    if last := KeyInUse.objects.order_by("since").last():
        return last.fingerprint == _fingerprint()
    if (session := Session.objects.order_by("expire_date").last()) is None:
        return None
    try:
        signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def wrong_key_warning() -> str:
    in_a_variable = bool(os.environ.get("CHAHARBARG_SECRET_KEY"))
    place = "CHAHARBARG_SECRET_KEY" if in_a_variable else settings.DATA_DIR / "secret-key"
    return (
        f"The secret key is not the one that this data was last served with, so {CONSEQUENCES}. "
        f"No data is lost. To undo this, put the earlier key in {place} and start the site again."
    )


def note_the_key() -> str | None:
    """As the site starts. Gives what its operator should hear, if the key has changed."""
    is_the_last = is_the_last_key()
    if is_the_last and KeyInUse.objects.exists():
        return None
    _row, is_new = KeyInUse.objects.update_or_create(
        fingerprint=_fingerprint(), defaults={"since": timezone.now()}
    )
    if not is_new:
        return "An earlier secret key is back: its sessions and links work, and later ones do not."
    return wrong_key_warning() if is_the_last is False and Learner.objects.exists() else None


def _fingerprint() -> str:
    return salted_hmac("secret key", "", algorithm="sha256").hexdigest()
