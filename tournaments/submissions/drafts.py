"""Starting, editing and discarding a draft. A section has at most one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, errors_in, text
from tournaments.access import (
    lock_draft,
    lock_section,
    require_drafting,
    require_system,
    sections_for,
)
from tournaments.entrants.erased import refuse_file_from_before_erasure
from tournaments.entrants.identifying import automatic_links
from tournaments.entrants.links import Link, links_for_new_file, unchanged_entrants
from tournaments.entrants.renaming import links_of_renamed
from tournaments.identity_cards import without_identity_cards
from tournaments.models import Section, Submission, Tournament, as_json
from tournaments.report import Reading, Report
from tournaments.submissions.facts import (
    REQUESTS,
    copy_facts_to_section,
    with_checked_authority,
    with_inherited_facts,
)
from tournaments.submissions.file_notes import notes_after_edit
from tournaments.submissions.history import log_action
from tournaments.submissions.sources import DraftSource, OriginalFile, keep_source, remove_if_unused
from tournaments.validation.contradictions import MAX_TEXT
from tournaments.validation.fingerprints import digest_of

State = Section.State


class SectionPlace(NamedTuple):
    """Where a new section goes."""

    tournament: Tournament
    title: str = ""
    position: int = 1


@atomic_with_commit_steps()
def start_draft(
    actor: Actor,
    reading: Reading,
    files: Sequence[OriginalFile] = (),
    place: SectionPlace | None = None,
) -> Submission:
    """Creates a section with its first draft. `files` are those that it was read from.

    Without `place`, it is the only section of a new tournament.
    """
    reading = without_identity_cards(reading)
    _refuse_file_errors(reading)
    place = place or SectionPlace(Tournament.objects.create())
    section = Section(
        tournament=place.tournament,
        title=place.title[:MAX_TEXT],
        position=place.position,
        system=require_system(actor, reading.report.system),
        arbiter=actor.user,
        state=State.DRAFT,
    )
    report = with_checked_authority(actor, reading.report)
    copy_facts_to_section(actor, section, report)
    return _create_draft(actor, section, report, links={}, source=keep_source(reading, files))


@atomic_with_commit_steps()
def start_version(
    actor: Actor, section: Section, reading: Reading, files: Sequence[OriginalFile] = ()
) -> Submission:
    """Starts a draft from a new file, in place of any open draft.

    The facts that the file lacks are taken from the version before, or from the announcement.
    An open draft of the same results in the other system is replaced too.
    """
    section = lock_section(actor, section.pk)
    twins = twin_drafts(actor, section.draft())
    draft = _start_one_version(actor, section, reading, files)
    for twin in twins:
        report = msgspec.structs.replace(reading.report, system=twin.section.system)
        for_twin = msgspec.structs.replace(reading, report=report)
        _start_one_version(actor, twin.section, for_twin, files)
    return draft


def twin_drafts(actor: Actor, draft: Submission | None) -> list[Submission]:
    """Returns the group's open draft in the other system, if it has the same players and games.

    An approved section is corrected alone.
    """
    if draft is None or draft.section.state == State.APPROVED:
        return []
    twins = (sections_for(actor) & draft.section.twins()).exclude(state=State.APPROVED)
    drafts = Submission.objects.filter(section__in=twins, submitted_at=None)
    return [
        twin
        for twin in drafts.select_related("section__tournament")
        if twin.report.players == draft.report.players and twin.report.games == draft.report.games
    ]


def _start_one_version(
    actor: Actor, section: Section, reading: Reading, files: Sequence[OriginalFile]
) -> Submission:
    require_drafting(actor, section)
    reading = without_identity_cards(reading)
    _refuse_file_errors(reading)
    if reading.report.system not in (None, section.system):
        raise Refusal(text("This file is for another rating system than the event."))

    if section.state == State.APPROVED:
        previous = section.current
    else:
        previous = section.draft() or section.current
    report = with_checked_authority(actor, with_inherited_facts(reading, section, previous))
    if previous:
        refuse_file_from_before_erasure(previous.report, report)
    links = links_for_new_file(previous.report, previous.links, report) if previous else {}
    drop_draft(section)
    if section.state == State.DRAFT:
        copy_facts_to_section(actor, section, report)
    return _create_draft(actor, section, report, links, source=keep_source(reading, files))


@transaction.atomic
def copy_version(actor: Actor, section: Section) -> Submission:
    """Returns the open draft, or starts one as a copy of the current version or announcement."""
    section = lock_section(actor, section.pk)
    require_drafting(actor, section)
    draft = section.draft()
    if draft:
        return draft
    drop_draft(section)  # One that approval overtook.
    current = section.current
    if current:
        source = DraftSource(
            originals=current.originals,
            digest=current.source_digest,
            file_notes=current.file_notes,
        )
        return _create_draft(actor, section, current.report, current.links, source=source)
    plan = section.announcement or Report()
    return _create_draft(actor, section, plan, links={}, source=DraftSource())


@transaction.atomic
def edit_draft(actor: Actor, draft: Submission, **changes: object) -> None:
    """Changes fields of the draft's report, and of its `twin_drafts`.

    The entry fees are the tournament's, so a change to them reaches all its open drafts.
    """
    lock_draft(actor, draft)
    old_fees = draft.report.entry_fees
    twins = twin_drafts(actor, draft)
    for_twins = {
        field: value
        for field, value in changes.items()
        if field not in (*REQUESTS, "system") and value != getattr(draft.report, field)
    }
    edit_one_draft(actor, draft, changes)
    for twin in twins:
        edit_one_draft(actor, twin, for_twins)
    if draft.report.entry_fees != old_fees and draft.section.state != State.APPROVED:
        sections = sections_for(actor).filter(tournament=draft.section.tournament_id)
        others = sections.exclude(state=State.APPROVED).exclude(pk=draft.section_id)
        for other in Submission.objects.filter(section__in=others, submitted_at=None):
            edit_one_draft(actor, other, {"entry_fees": draft.report.entry_fees})


def edit_one_draft(actor: Actor, draft: Submission, changes: Mapping[str, object]) -> None:
    """Changes fields of this draft alone, in the caller's transaction."""
    section = lock_draft(actor, draft)
    old = draft.report
    report = with_checked_authority(actor, msgspec.structs.replace(old, **changes))
    if report == old:
        return
    if report.players != old.players:
        draft.links_json = as_json(_links_after_edit(actor, draft, report))
    if report.players != old.players or report.games != old.games:
        draft.digest = digest_of(report)
        # A signature vouches for the results, so changing them removes it. After approval only
        # an officer can change them, and the reason for the correction vouches for that.
        if section.state != State.APPROVED:
            report.chief_arbiter_signed = False
            report.pairing_officer_signed = False
    draft.file_notes_json = as_json(notes_after_edit(draft.file_notes, old, report))
    draft.report = report
    draft.report_json = as_json(report)
    draft.edits += 1
    draft.save()
    if section.state == State.DRAFT:
        copy_facts_to_section(actor, section, report)
    changed_fields = [
        field for field in report.__struct_fields__ if getattr(report, field) != getattr(old, field)
    ]
    summary = text("Edited draft %(version)s.", version=draft.version)
    log_action(actor, section, "edit-draft", summary, fields=changed_fields)


@transaction.atomic
def discard_draft(actor: Actor, draft: Submission) -> None:
    """Deletes the draft, and its section too if that was never announced or submitted."""
    section = lock_draft(actor, draft)
    summary = text("Discarded draft %(version)s.", version=draft.version)
    log_action(actor, section, "discard-draft", summary)
    drop_draft(section)
    if section.state == State.ANNOUNCED:
        section.title = ""  # The draft gave it one, as the first of several groups.
        section.save(update_fields=["title"])
    if section.state == State.DRAFT:
        tournament = section.tournament
        section.delete()
        if not tournament.sections.exists():
            if tournament.rules:
                remove_if_unused(tournament.rules)
            tournament.delete()


def drop_draft(section: Section) -> None:
    """Deletes any draft, open or overtaken. The caller holds the section's lock.

    Its files go too: they hold children's details that the office has no more use for.
    """
    draft = section.submissions.filter(submitted_at=None).first()
    if draft:
        draft.delete()
        for upload in draft.originals:
            remove_if_unused(upload)


def _refuse_file_errors(reading: Reading) -> None:
    errors = errors_in(reading.findings)
    if errors:
        raise Refusal(text("The file has errors, so no event was stored."), errors)


def _links_after_edit(actor: Actor, draft: Submission, report: Report) -> dict[int, Link]:
    unchanged = unchanged_entrants(draft.report, report)
    links = {no: link for no, link in draft.links.items() if no in unchanged}
    changed = [entrant for entrant in report.players if entrant.no not in unchanged]
    automatic = automatic_links(actor, draft.section.traits, changed, links)
    renamed = links_of_renamed(draft.report, draft.links, report)
    found = {no: link for no, link in automatic.items() if link.kind == "player"}
    return links | automatic | renamed | found


def _create_draft(
    actor: Actor,
    section: Section,
    report: Report,
    links: dict[int, Link],
    source: DraftSource,
) -> Submission:
    unidentified = [entrant for entrant in report.players if entrant.no not in links]
    draft = Submission.objects.create(
        section=section,
        version=section.current.version + 1 if section.current else 1,
        report_json=as_json(report),
        digest=digest_of(report),
        links_json=as_json(links | automatic_links(actor, section.traits, unidentified, links)),
        created_by=actor.user,
        originals_json=as_json(source.originals),
        source_digest=source.digest,
        file_notes_json=as_json(source.file_notes),
    )
    summary = text("Started draft %(version)s.", version=draft.version)
    file_digests = [upload.digest for upload in source.originals]
    log_action(actor, section, "start-draft", summary, files=file_digests)
    return draft
