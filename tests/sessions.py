"""The office's sessions, which are files, made to follow a test's clock and rollbacks."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends import file


class SessionStore(file.SessionStore):
    def save(self, must_create=False):
        super().save(must_create)
        now = time.time()  # The disk's own clock does not travel.
        os.utime(self._key_to_file(), (now, now))


@contextmanager
def sessions_put_back():
    folder = Path(settings.SESSION_FILE_PATH)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    yield
    for path in folder.iterdir():
        path.unlink()
    now = time.time()
    for path, content in before.items():
        path.write_bytes(content)
        os.utime(path, (now, now))
