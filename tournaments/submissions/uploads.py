"""Uploaded files, stored under their SHA-256 in a folder that is never served.

A user's file name is only a label.
"""

import hashlib
import os
import tempfile
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from django.conf import settings
from django.db import connection

from common.db.transactions import before_commit
from common.findings import Refusal, text

PARTIAL_SUFFIX = ".partial"
MAX_NAME_LENGTH = 200


class Upload(NamedTuple):
    digest: str
    name: str

    @property
    def path(self) -> Path:
        return upload_folder() / self.digest


def upload_folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "reports"


def describe_upload(data: bytes, name: str) -> Upload:
    """Returns the file's digest and a printable name, without storing it."""
    label = "".join(filter(str.isprintable, PureWindowsPath(name).name))
    return Upload(hashlib.sha256(data).hexdigest(), label[-MAX_NAME_LENGTH:] or "report")


def keep_upload(data: bytes, name: str) -> Upload:
    """Stores the file just before the transaction commits.

    So no row points at a lost file, and a refusal leaves no file behind.
    """
    upload = describe_upload(data, name)
    before_commit(lambda: _store(upload, data))
    return upload


def lock_uploads(to_remove: bool = False) -> None:
    """Locks the stored files until the transaction ends.

    Equal files are one file, so none may be removed while another section is taking it.
    """
    # On SQLite, every transaction already excludes the others.
    if connection.vendor == "postgresql":
        function = "pg_advisory_xact_lock" if to_remove else "pg_advisory_xact_lock_shared"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtext('uploads'))")


def _store(upload: Upload, data: bytes) -> None:
    lock_uploads()
    try:
        _write_durably(upload.path, data)
    except OSError as cause:
        message = text(
            "The file could not be stored (%(cause)s). Nothing was changed.", cause=cause.strerror
        )
        raise Refusal(message) from cause


def _write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, partial = tempfile.mkstemp(dir=path.parent, suffix=PARTIAL_SUFFIX)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    # The new name is an entry in the folder, which has to reach the disk too.
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
