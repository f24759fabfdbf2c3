"""The job that reads a file of adjustments, and asks for their preview."""

from datetime import date
from typing import NamedTuple

from accounts.actors import Actor
from accounts.jobs.sealing import unseal
from common.findings import Finding
from publication.corrections import jobs as correction_jobs
from publication.corrections.adjustment_files import ADJUSTMENTS, read_adjustment_table


class AdjustmentUpload(NamedTuple):
    list_date: date
    file: bytes  # Sealed.
    encoding: str | None
    reason: str


class AskedPreview(NamedTuple):
    correction_job: int
    notes: list[Finding]  # About the file.


def read_and_preview(actor: Actor, system: str, upload: AdjustmentUpload) -> AskedPreview:
    notes: list[Finding] = []
    source = ADJUSTMENTS.read(unseal(upload.file), encoding=upload.encoding)
    adjust = read_adjustment_table(system, upload.list_date, source, notes)
    preview = correction_jobs.start_job(actor, adjust, upload.reason)
    preview.refresh_from_db()  # Without runners it has run already.
    refusal = correction_jobs.refusal_of(preview)
    if refusal:
        raise refusal
    return AskedPreview(preview.pk, notes)
