"""Removes the files in the office's folder that hold the player's details."""

import json
import pickle
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.sessions.backends.file import SessionStore

from accounts.jobs.store import files_folder, job_store, load_job
from common.http.sent_forms.store import replies_folder
from families.erasure.redacting import Redactor
from players.importing.staging import staging_folder
from ratings.archives.staged.store import drop_files, stored_files, unused_bundles
from ratings.archives.staged.surveys import Survey, survey_of
from ratings.arrays.register import remove_stored_register
from ratings.models import StagedArchive
from tournaments.models import as_json
from tournaments.submissions.uploads import upload_folder

ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16-le", "utf-16-be")
MOST_UNPACKED_BYTES = 64 * 2**20  # Of one member of a zip.
DEEPEST_ZIP = 2  # A workbook in an archive.


class ByteSearch:
    """Looks for some words in a file of any format, except within longer names."""

    def __init__(self, words: Iterable[str], longer_names: Iterable[str]) -> None:
        self._words = _in_every_encoding(words)
        self._longer_names = _in_every_encoding(longer_names)

    def finds(self, data: bytes, depth: int = 0) -> bool:
        if not self._words:
            return False
        if depth < DEEPEST_ZIP and data.startswith(b"PK"):
            # What cannot be unpacked is searched as it is.
            with suppress(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
                return self._finds_in_zip(data, depth)
        data = data.lower()
        if not any(word in data for word in self._words):
            return False
        for name in self._longer_names:
            data = data.replace(name, b"|")
        return any(word in data for word in self._words)

    def _finds_in_zip(self, data: bytes, depth: int) -> bool:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            for name in archive.namelist():
                with archive.open(name) as member:
                    if self.finds(member.read(MOST_UNPACKED_BYTES), depth + 1):
                        return True
            return self.finds(" ".join(archive.namelist()).encode(), DEEPEST_ZIP)


def _in_every_encoding(words: Iterable[str]) -> set[bytes]:
    found = set()
    for word in words:
        found.add(json.dumps(word)[1:-1].encode())
        found.add(word.encode("ascii", "xmlcharrefreplace"))
        for encoding in ENCODINGS:
            with suppress(UnicodeEncodeError):
                found.add(word.encode(encoding))
    return {each.lower() for each in found}


def remove_originals(digests: Iterable[str]) -> None:
    for digest in digests:
        (upload_folder() / digest).unlink(missing_ok=True)


def remove_other_uploads(search: ByteSearch) -> None:
    """A file may name the player outside what was read from it, such as on another sheet."""
    _remove_if_found(upload_folder().glob("*"), search)


def clear_staged_archives(search: ByteSearch, redactor: Redactor) -> None:
    """Drops the uploads of each archive that names the player. Its answers stay."""
    for archive in StagedArchive.objects.select_for_update():
        files = stored_files(archive)
        texts = [archive.survey_json.encode(), *(file.name.encode() for file in files)]
        if not any(map(search.finds, [*texts, *(file.data for file in files)])):
            continue
        drop_files(archive)
        is_loaded = archive.state == StagedArchive.State.LOADED
        archive.survey_json = as_json(Survey(files=survey_of(archive).files if is_loaded else []))
        archive.dates = {
            name: dates for name, dates in archive.dates.items() if redactor.redact(name) == name
        }
        archive.save()


def clear_working_files(search: ByteSearch, redactor: Redactor) -> None:
    """Removes what the office can make again, and the unfinished work that names the player."""
    for folder in (settings.HOME / "downloads", files_folder(), replies_folder()):
        for path in folder.glob("*"):
            path.unlink(missing_ok=True)
    remove_stored_register()
    _remove_if_found(staging_folder().glob("*"), search)
    _remove_if_found(unused_bundles(), search)
    _clear_jobs(search, redactor)
    _clear_sessions(redactor)


def _remove_if_found(paths: Iterable[Path], search: ByteSearch) -> None:
    for path in paths:
        with suppress(FileNotFoundError):  # Its owner has just finished with it.
            if search.finds(path.read_bytes()):
                path.unlink()


def _clear_jobs(search: ByteSearch, redactor: Redactor) -> None:
    store = job_store()
    store.expire()
    for key in list(store):
        kind, _space, job_id = key.partition(" ")
        if kind not in ("job", "arguments", "result"):
            continue
        job = load_job(job_id)
        value = store.get(key)
        is_named = search.finds(pickle.dumps(value))
        if kind == "arguments":
            if is_named or redactor.may_change(repr(value)):
                store.delete(key)  # A job that has yet to start then fails.
        elif job is None or (job.is_finished and (is_named or job.has_file)):
            store.delete(f"job {job_id}")
            store.delete(f"result {job_id}")


def _clear_sessions(redactor: Redactor) -> None:
    """A session keeps what its user has typed on some pages. The log-in stays."""
    for path in Path(settings.SESSION_FILE_PATH).glob(f"{settings.SESSION_COOKIE_NAME}*"):
        key = path.name.removeprefix(settings.SESSION_COOKIE_NAME)
        if not key.isalnum():  # It is being written.
            continue
        session = SessionStore(key)
        for name, value in list(session.items()):
            is_typed = not name.startswith("_auth")
            if is_typed and redactor.may_change(msgspec.json.encode(value).decode()):
                del session[name]
        if session.modified:
            session.save()
