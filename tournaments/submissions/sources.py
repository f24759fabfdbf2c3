"""The files that a draft was read from: keeping them, recognising them and removing them."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from common.findings import Finding
from tournaments.models import Submission, Tournament
from tournaments.report import Reading
from tournaments.submissions.uploads import Upload, describe_upload, keep_upload, lock_uploads
from tournaments.validation.contradictions import check_report


class OriginalFile(NamedTuple):
    name: str
    data: bytes


class DraftSource(NamedTuple):
    """What a draft was read from. One that is entered on screen has the defaults."""

    originals: Sequence[Upload] = ()
    digest: str = ""
    file_notes: Sequence[Finding] = ()


def source_digest(files: Sequence[OriginalFile], section: str) -> str:
    """Returns a hash of the files and the section read from them, or "" if there are no files."""
    if not files:
        return ""
    digests = sorted(describe_upload(file.data, file.name).digest for file in files)
    return hashlib.sha256(" ".join([*digests, section]).encode()).hexdigest()


def remove_if_unused(upload: Upload) -> None:
    @transaction.atomic
    def remove() -> None:
        lock_uploads(to_remove=True)
        as_original = Submission.objects.filter(originals_json__contains=upload.digest)
        as_rules = Tournament.objects.filter(rules_digest=upload.digest)
        if not as_original.exists() and not as_rules.exists():
            upload.path.unlink(missing_ok=True)

    # Only after the commit, since a rollback would bring the draft back.
    transaction.on_commit(remove, robust=True)


def keep_source(reading: Reading, files: Sequence[OriginalFile]) -> DraftSource:
    return DraftSource(
        originals=[keep_upload(file.data, file.name) for file in files],
        digest=source_digest(files, reading.section),
        file_notes=_file_notes(reading),
    )


def _file_notes(reading: Reading) -> list[Finding]:
    """Returns the findings about the file itself.

    Those about the report are found afresh each time, so that they go when it is fixed.
    """
    if not reading.findings:
        return []
    report_codes = {finding.code for finding in check_report(reading.report)}
    return [finding for finding in reading.findings if finding.code not in report_codes]
