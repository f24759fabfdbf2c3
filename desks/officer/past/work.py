"""The jobs that read an upload for the past record, identify its players, and load it."""

from datetime import date
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from accounts.actors import Actor
from accounts.jobs.sealing import unseal
from accounts.models import Permission
from common.findings import Finding, Refusal, Text, refusals_about, text
from common.tasks.progress import report_progress
from players.importing import staging
from players.matching.lists import RowMatch
from ratings.opening.columns import OPENING
from ratings.past.identifying import PastAnswers, identify_lines
from ratings.past.loading import check_source, load_record
from ratings.past.sources import PastLine, PastSource, read_past_events, read_past_list
from tournaments.submissions.sources import OriginalFile

MOST_LINES_SHOWN = 300
FIELD_PREFIX = "who-"


class PastUpload(NamedTuple):
    """An older list, or older events' result files, as they were sent."""

    files: list[OriginalFile]  # Sealed.
    options: dict[str, Any]  # The form's other answers.
    list_date: date | None = None  # Only a list has one.


class StagedPast(msgspec.Struct):
    """What was read from an upload, kept until the officer has checked it."""

    system: str
    sources: list[PastSource]


class LineQuestion(NamedTuple):
    field: str
    line: PastLine
    match: RowMatch
    answer: str


class SourcePreview(NamedTuple):
    """Only what the page shows, since it is stored and a list may be huge."""

    source: PastSource  # Without its lines.
    identified: int
    in_doubt: int  # Lines that have candidates.
    questions: list[LineQuestion]  # About the first of those.
    unknown: int
    first_unknown: list[Finding]


def read_upload(actor: Actor, system: str, upload: PastUpload) -> str:
    """Reads and stages the files. Returns the token of what is staged."""
    files = [OriginalFile(file.name, unseal(file.data)) for file in upload.files]
    if upload.list_date:
        [file] = files
        tables = OPENING.read(file.data, encoding=upload.options.get("encoding"))
        sources = [read_past_list(file.name, tables, upload.list_date)]
    else:
        try:
            sources = read_past_events(files, upload.options | {"system": system})
        except Refusal as refusal:
            findings = list(map(_without_option, refusal.findings))
            raise Refusal(refusal.message, findings) from refusal
    for source in sources:
        check_source(system, source)
    return staging.stage(actor, StagedPast(system, sources))


def preview_upload(actor: Actor, system: str, token: str, _stamp: str) -> list[SourcePreview]:
    actor.require(Permission.APPROVAL, system)
    sources = _staged_sources(actor, system, token)
    previews = []
    for number, source in enumerate(sources, 1):
        previews.append(_preview(actor, number, source))
        report_progress(number, len(sources))
    return previews


def load_upload(
    actor: Actor, system: str, token: str, fields: dict[str, str], confirm_candidates: bool
) -> Text:
    """Loads all of an upload or nothing. `fields` are the answers to its questions."""
    sources = _staged_sources(actor, system, token)
    with transaction.atomic():
        for number, source in enumerate(sources, 1):
            by_line = {
                position: fields.get(_field_name(number, position), "")
                for position in range(len(source.lines))
            }
            answers = PastAnswers(by_line, confirm_candidates, leave_out=True)
            load_record(actor, system, source, answers)
            report_progress(number, len(sources))
    staging.discard(actor, token)
    return text("It is loaded, and shown on the players' pages.")


def _without_option(finding: Finding) -> Finding:
    """A missing fact's place is an option of the command, which the desk does not have."""
    if finding.code == "missing-fact":
        return Finding(finding.severity, finding.code, finding.message)
    return finding


def _staged_sources(actor: Actor, system: str, token: str) -> list[PastSource]:
    staged = staging.load_as(actor, token, StagedPast)
    if staged.system != system:
        raise Refusal(staging.EXPIRED)
    return staged.sources


def _field_name(source_number: int, position: int) -> str:
    return f"{FIELD_PREFIX}{source_number}-{position}"


def _preview(actor: Actor, number: int, source: PastSource) -> SourcePreview:
    with refusals_about(source.label):
        identified = identify_lines(actor, source, PastAnswers(ask_sure=True))
    unknown = [each for each in identified.unidentified if not each.match.candidates]
    in_doubt = [each for each in identified.unidentified if each.match.candidates]
    in_doubt.sort(key=lambda each: each.match.sure is not None)
    questions = []
    for position, line, match in in_doubt[:MOST_LINES_SHOWN]:
        answer = match.sure.number if match.sure else ""
        questions.append(LineQuestion(_field_name(number, position), line, match, answer))
    notes = source.notes[:MOST_LINES_SHOWN]
    return SourcePreview(
        msgspec.structs.replace(source, lines=[], report=None, notes=notes),
        identified=len(identified.players),
        in_doubt=len(in_doubt),
        questions=questions,
        unknown=len(unknown),
        first_unknown=[each.as_finding() for each in unknown[:MOST_LINES_SHOWN]],
    )
