"""Encrypts what a job is given, if that must not be stored readable.

That is a secret link, or an upload, which may hold identity-card numbers.
"""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac


def seal(secret: bytes) -> bytes:
    return _cipher().encrypt(secret)


def unseal(sealed: bytes) -> bytes:
    return _cipher().decrypt(sealed)


def _cipher() -> Fernet:
    key = salted_hmac("job arguments", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
