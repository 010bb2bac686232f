"""Encryption, under a key that is worked out from the site's secret key and a context."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from nacl.secret import SecretBox


def seal(plain: bytes, salt: str, context: str = "") -> bytes:
    return bytes(_box(salt, context).encrypt(plain)) if _keeps_secrets() else plain


def unseal(sealed: bytes, salt: str, context: str = "") -> bytes:
    """Raises `ValueError` unless it was sealed here, with the same salt and context."""
    if not _keeps_secrets():
        return sealed
    from nacl.exceptions import CryptoError

    try:
        return _box(salt, context).decrypt(sealed)
    except CryptoError as error:
        raise ValueError("not sealed here") from error


def _keeps_secrets() -> bool:
    """A site that runs in its one reader's browser has none, and no PyNaCl."""
    return not getattr(settings, "IS_ON_A_PHONE", False)


def _box(salt: str, context: str) -> "SecretBox":
    from nacl.secret import SecretBox

    return SecretBox(salted_hmac(salt, context, algorithm="sha256").digest())
