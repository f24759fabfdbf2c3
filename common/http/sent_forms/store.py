"""The replies to forms that have acted, and the locks that make a second sending wait.

Both are files in the office's folder, which every web process shares. A reply may hold a secret
link or a session's cookie. So it is encrypted with a key made from what the browser sent, which the
office does not keep.
"""

import base64
import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

# Django masks this token afresh for each page that it draws, so it tells one page from another.
TOKEN_FIELD = "csrfmiddlewaretoken"
LONGEST_WAIT_SECONDS = 3600
LOCK_NAME_LENGTH = 3  # Forms share 4,096 locks, so no visitor can fill the folder with them.


class KeptReply(msgspec.Struct):
    sent_at: float
    status: int
    headers: dict[str, str]
    content: bytes
    set_cookies: list[str]
    browser_cookies: dict[str, str]  # Those that came with the form.


def replies_folder() -> Path:
    return settings.HOME / "sent-forms"


class SentForm:
    """One form of one page, as it was filled in. Only the form's latest reply is kept."""

    def __init__(self, request: HttpRequest) -> None:
        form = [request.POST[TOKEN_FIELD], request.get_full_path()]
        self.name = _digest("name", form).hex()
        key = _digest("key", [form, list(request.POST.lists()), _file_digests(request)])
        self._cipher = Fernet(base64.urlsafe_b64encode(key))
        self._path = replies_folder() / self.name

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Waits for any other sending of the form.

        The lock is an empty SQLite file's, which works on every system and ends with its process.
        """
        folder = settings.HOME / "form-locks"
        folder.mkdir(exist_ok=True)
        path = folder / self.name[:LOCK_NAME_LENGTH]
        with closing(sqlite3.connect(path, timeout=LONGEST_WAIT_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def kept_reply(self) -> KeptReply | None:
        """Returns the reply, if the form has acted with exactly these answers."""
        try:
            packed = self._cipher.decrypt(self._path.read_bytes())
        except (FileNotFoundError, InvalidToken):
            return None
        return msgspec.msgpack.decode(packed, type=KeptReply)

    def keep(self, reply: KeptReply) -> None:
        replies_folder().mkdir(exist_ok=True)
        self._path.write_bytes(self._cipher.encrypt(msgspec.msgpack.encode(reply)))


def _digest(purpose: str, value: object) -> bytes:
    return salted_hmac(f"sent form {purpose}", ascii(value), algorithm="sha256").digest()


def _file_digests(request: HttpRequest) -> list[str]:
    digests = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            digests.append(f"{field} {upload.name} {content.hexdigest()}")
    return digests
