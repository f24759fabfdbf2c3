"""Starting, changing and discarding a draft. An event has at most one, and it is nobody else's concern until sent."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_last_steps
from common.findings import Finding, Refusal, errors_in, text
from tournaments.access import (
    authority_for,
    lock_draft,
    lock_tournament,
    require_drafting,
    require_system,
)
from tournaments.entrants.identifying import automatic_links
from tournaments.entrants.links import Link, links_for_new_file, unchanged_entrants
from tournaments.models import Submission, Tournament, as_json
from tournaments.report import Reading, Report
from tournaments.submissions.history import log
from tournaments.submissions.uploads import Upload, describe_upload, keep_upload, lock_uploads
from tournaments.validation.contradictions import check_report
from tournaments.validation.fingerprints import digest_of

State = Tournament.State
SIGNATURES = ("chief_arbiter_signed", "pairing_officer_signed")
NEVER_INHERITED = {"players", "games", "stages", *SIGNATURES}
REQUESTS = {"founding", "cm", "annex"}  # A correction by a whole report can take these back.


class OriginalFile(NamedTuple):
    name: str
    data: bytes


@atomic_with_last_steps()
def start_draft(actor: Actor, reading: Reading, files: Sequence[OriginalFile] = ()) -> Submission:
    """A new event. `files` are the ones that it was read from; a report typed on screen has none."""
    _refuse_damaged(reading)
    system = require_system(actor, reading.report.system)
    tournament = Tournament(system=system, arbiter=actor.user, state=State.DRAFT)
    report = placed(actor, reading.report)
    take_facts(actor, tournament, report)
    return _create(actor, tournament, report, {}, **_provenance(reading, files))


@atomic_with_last_steps()
def start_version(
    actor: Actor, tournament: Tournament, reading: Reading, files: Sequence[OriginalFile] = ()
) -> Submission:
    """A new file for an event. It replaces any draft, and takes the facts that it lacks from the version before."""
    tournament = lock_tournament(actor, tournament.pk)
    require_drafting(actor, tournament)
    _refuse_damaged(reading)
    if reading.report.system not in (None, tournament.system):
        raise Refusal(text("This file is for another rating system than the event."))
    last = (
        None if tournament.state == State.APPROVED else tournament.draft()
    ) or tournament.current
    own = (
        NEVER_INHERITED | REQUESTS
        if reading.is_whole and tournament.state == State.APPROVED
        else NEVER_INHERITED
    )
    report = _inheriting(
        reading.report, last.report if last else tournament.announcement or Report(), own
    )
    report.system = tournament.system
    if tournament.state == State.ANNOUNCED:
        report.name = (
            tournament.name
        )  # The public knows it by this name, whatever the file's title.
    report = placed(actor, report)
    links = links_for_new_file(last.report, last.links, report) if last else {}
    drop_draft(tournament)
    if tournament.state == State.DRAFT:
        take_facts(actor, tournament, report)
    return _create(actor, tournament, report, links, **_provenance(reading, files))


@transaction.atomic
def copy_version(actor: Actor, tournament: Tournament) -> Submission:
    """A draft to mend on screen: the one already open, or else a copy of the current version or the announcement."""
    tournament = lock_tournament(actor, tournament.pk)
    require_drafting(actor, tournament)
    if draft := tournament.draft():
        return draft
    if last := tournament.current:
        origin = {"originals_json": last.originals_json, "source_digest": last.source_digest}
        return _create(actor, tournament, last.report, last.links, **origin)
    return _create(actor, tournament, tournament.announcement or Report(), {})


@transaction.atomic
def edit_draft(actor: Actor, draft: Submission, **changes: object) -> None:
    """`changes` are fields of the report. A signature vouches for the results, so changing those removes it.

    After approval only an officer can change them, and the reason for the correction vouches for that.
    """
    tournament = lock_draft(actor, draft)
    old = draft.report
    report = placed(actor, msgspec.structs.replace(old, **changes))
    if report == old:
        return
    if report.players != old.players:
        kept = unchanged_entrants(old, report)
        fresh = [entrant for entrant in report.players if entrant.no not in kept]
        links = {no: link for no, link in draft.links.items() if no in kept}
        draft.links_json = as_json(links | automatic_links(tournament.rulebook, fresh, links))
    if (report.players, report.games) != (old.players, old.games):
        if tournament.state != State.APPROVED:
            report.chief_arbiter_signed = report.pairing_officer_signed = False
        draft.digest, draft.file_notes_json = digest_of(report), "[]"
    draft.report, draft.report_json = report, as_json(report)
    draft.edits += 1
    draft.save()
    if tournament.state == State.DRAFT:
        take_facts(actor, tournament, report)
    changed = [
        field for field in report.__struct_fields__ if getattr(report, field) != getattr(old, field)
    ]
    log(
        actor,
        tournament,
        "edit-draft",
        text("Edited draft %(version)s.", version=draft.version),
        fields=changed,
    )


@transaction.atomic
def discard_draft(actor: Actor, draft: Submission) -> None:
    """An event that was never announced or submitted goes with its draft."""
    tournament = lock_draft(actor, draft)
    log(
        actor,
        tournament,
        "discard-draft",
        text("Discarded draft %(version)s.", version=draft.version),
    )
    drop_draft(tournament)
    if tournament.state == State.DRAFT:
        if tournament.rules:
            _remove_if_unused(tournament.rules)
        tournament.delete()


def drop_draft(tournament: Tournament) -> None:
    """With its files, which hold children's details that the office has no more use for. The caller holds the lock."""
    if draft := tournament.draft():
        draft.delete()
        for upload in draft.originals:
            _remove_if_unused(upload)


def _remove_if_unused(upload: Upload) -> None:
    """Only after the commit, since a rollback would bring the draft back."""

    @transaction.atomic
    def remove() -> None:
        lock_uploads(to_remove=True)
        versions = Submission.objects.filter(originals_json__contains=upload.digest)
        if (
            not versions.exists()
            and not Tournament.objects.filter(rules_digest=upload.digest).exists()
        ):
            upload.path.unlink(missing_ok=True)

    transaction.on_commit(remove, robust=True)


def placed(actor: Actor, report: Report) -> Report:
    """The report with its authority spelt as the office spells it; the actor's own, if it names none."""
    return msgspec.structs.replace(report, authority=authority_for(actor, report.authority).path)


def take_facts(actor: Actor, tournament: Tournament, report: Report) -> None:
    tournament.name = " ".join((report.name or "").split())[:200]
    tournament.start, tournament.end, tournament.level = (
        report.start,
        report.end,
        report.level or "",
    )
    tournament.fee_due = bool(tournament.rulebook.fee_percent) and report.entry_fees != 0
    tournament.authority = authority_for(actor, report.authority)
    tournament.save()


def source_digest(files: Sequence[OriginalFile], section: str) -> str:
    digests = sorted(describe_upload(file.data, file.name).digest for file in files)
    return hashlib.sha256(" ".join([*digests, section]).encode()).hexdigest() if files else ""


def _refuse_damaged(reading: Reading) -> None:
    if errors := errors_in(reading.findings):
        raise Refusal(text("The file has errors, so no event was stored."), errors)


def _inheriting(report: Report, earlier: Report, own: set[str]) -> Report:
    lacking = [
        field
        for field in report.__struct_fields__
        if field not in own and (getattr(report, field) is None or getattr(report, field) is False)
    ]
    return msgspec.structs.replace(report, **{field: getattr(earlier, field) for field in lacking})


def _provenance(reading: Reading, files: Sequence[OriginalFile]) -> dict[str, str]:
    return {
        "originals_json": as_json([keep_upload(file.data, file.name) for file in files]),
        "source_digest": source_digest(files, reading.section),
        "file_notes_json": as_json(_notes_on_the_file(reading)),
    }


def _notes_on_the_file(reading: Reading) -> list[Finding]:
    """Those on the report itself are found afresh each time, so that they go when it is mended."""
    afresh = (
        {finding.code for finding in check_report(reading.report)} if reading.findings else set()
    )
    return [finding for finding in reading.findings if finding.code not in afresh]


def _create(
    actor: Actor, tournament: Tournament, report: Report, links: dict[int, Link], **origin: str
) -> Submission:
    unsettled = [entrant for entrant in report.players if entrant.no not in links]
    draft = Submission.objects.create(
        tournament=tournament,
        version=tournament.current.version + 1 if tournament.current else 1,
        report_json=as_json(report),
        digest=digest_of(report),
        links_json=as_json(links | automatic_links(tournament.rulebook, unsettled, links)),
        created_by=actor.user,
        **origin,
    )
    summary = text("Started draft %(version)s.", version=draft.version)
    log(
        actor,
        tournament,
        "start-draft",
        summary,
        files=[upload.digest for upload in draft.originals],
    )
    return draft
