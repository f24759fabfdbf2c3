"""What the jobs that talk to the mail server share. No request waits for that server."""

import base64

from cryptography.fernet import Fernet
from django.utils.crypto import salted_hmac

from common.findings import text

MAIL_TITLE = text("Sending mail")


def seal(secret: str) -> bytes:
    """Encrypts a link, or words that hold one, since a job's arguments are stored."""
    return _cipher().encrypt(secret.encode())


def unseal(sealed: bytes) -> str:
    return _cipher().decrypt(sealed).decode()


def _cipher() -> Fernet:
    key = salted_hmac("waiting mail", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
