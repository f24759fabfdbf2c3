"""The arbiter's actions on a whole tournament. Each acts on all of its drafts, or on none.

One section alone has the actions in `drafts` and `submitting`. See also `submit_tournament` there,
and `attach_rules` in `announcing`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, refusals_about, text
from tournaments.access import REPORT_CHANGED, lock_tournament, sections_of
from tournaments.models import Section, Submission, Tournament
from tournaments.report import Reading
from tournaments.submissions.drafts import (
    SectionPlace,
    discard_draft,
    edit_one_draft,
    start_draft,
    start_version,
)
from tournaments.submissions.facts import with_inherited_facts
from tournaments.submissions.naming import full_name, names_of
from tournaments.submissions.sources import OriginalFile
from tournaments.validation.contradictions import MAX_TEXT

State = Section.State
BOTH_CHESS_SYSTEMS = ("chess-amateur", "chess-local")
OTHER_SYSTEM = text("This file is for another rating system than the event.")
# The fields of a report that are typed once. The others may differ from section to section.
SHARED_FACTS = (
    "name",
    "start",
    "end",
    "level",
    "place",
    "authority",
    "program",
    "chief_arbiter",
    "chief_arbiter_signed",
    "pairing_officer",
    "pairing_officer_signed",
    "organiser",
    "organiser_qualified",
    "entry_fees",
)


class GroupUpload(NamedTuple):
    """One group's results, with the files that they were read from."""

    reading: Reading
    files: Sequence[OriginalFile] = ()


@atomic_with_commit_steps()
def start_tournament(
    actor: Actor,
    groups: Sequence[GroupUpload],
    systems: Sequence[str] = (),
    announced: Section | None = None,
) -> Tournament:
    """Creates a tournament with a draft for each group in each system. `open_drafts` gives them.

    `systems` is one system or `BOTH_CHESS_SYSTEMS`; without it, each reading names its own.
    With `announced`, that announcement becomes the tournament, and lends its name and facts.
    """
    if len(systems) > 1 and sorted(systems) != sorted(BOTH_CHESS_SYSTEMS):
        raise Refusal(text("Only amateur and local chess can share a report."))
    names = names_of([group.reading for group in groups])
    if announced:
        tournament = lock_tournament(actor, announced.tournament_id)
        announced.refresh_from_db()
        if announced.state != State.ANNOUNCED or tournament.sections.count() > 1:
            raise Refusal(REPORT_CHANGED)
        asked_for = systems or [groups[0].reading.report.system or announced.system]
        if announced.system not in asked_for:
            raise Refusal(OTHER_SYSTEM)
    else:
        tournament = Tournament.objects.create(name=names.tournament[:MAX_TEXT])
    for position, (group, title) in enumerate(zip(groups, names.titles, strict=True), 1):
        place = SectionPlace(tournament, title, position)
        for reading in _in_each_system(group.reading, systems):
            with refusals_about(title) if title else nullcontext():
                _start_section(actor, place, group._replace(reading=reading), announced)
    tournament.refresh_from_db()
    return tournament


def open_drafts(actor: Actor, tournament: Tournament) -> list[Submission]:
    """Returns the drafts that can be edited and submitted, in order, with their sections.

    A draft of an approved section is a correction, and is left out.
    """
    sections = sections_of(actor, tournament).exclude(state=State.APPROVED)
    drafts = Submission.objects.filter(section__in=sections, submitted_at=None)
    drafts = drafts.select_related("section__tournament", "section__authority")
    return list(drafts.order_by("section__position", "section__system"))


def stamp_of(versions: Sequence[Submission]) -> str:
    """Returns a text that changes whenever one of the versions does. A form sends it as `seen`."""
    return ",".join(f"{version.pk}.{version.edits}" for version in versions)


@transaction.atomic
def edit_tournament(
    actor: Actor, tournament: Tournament, changes: Mapping[str, object], seen: str | None = None
) -> None:
    """Writes shared facts and signatures (`SHARED_FACTS`) to each open draft.

    `name` is the tournament's: each section adds its title. Pass only what the user changed or
    what must be alike, since sections may have been given days of their own.
    """
    assert set(changes) <= set(SHARED_FACTS)
    for draft in lock_drafts(actor, tournament, seen):
        own_changes = dict(changes)
        if changes.get("name"):
            own_changes["name"] = full_name(str(changes["name"]), draft.section.title)
        edit_one_draft(actor, draft, own_changes)
    if "name" in changes:
        name = " ".join(str(changes["name"] or "").split())[:MAX_TEXT]
        Tournament.objects.filter(pk=tournament.pk).update(name=name)
    tournament.refresh_from_db()


@transaction.atomic
def discard_tournament(actor: Actor, tournament: Tournament, seen: str | None = None) -> None:
    """Deletes every open draft, and the tournament too if it was never announced or submitted."""
    for draft in lock_drafts(actor, tournament, seen):
        discard_draft(actor, draft)


def lock_drafts(actor: Actor, tournament: Tournament, seen: str | None) -> list[Submission]:
    """Locks the tournament and returns its open drafts. Refuses if they are not as `seen`."""
    lock_tournament(actor, tournament.pk)
    drafts = open_drafts(actor, tournament)
    if not drafts or seen not in (None, stamp_of(drafts)):
        raise Refusal(REPORT_CHANGED)
    return drafts


def _in_each_system(reading: Reading, systems: Sequence[str]) -> Iterator[Reading]:
    if systems and reading.report.system not in (None, *systems):
        raise Refusal(OTHER_SYSTEM)
    if not systems:
        yield reading
    for system in systems:
        report = msgspec.structs.replace(reading.report, system=system)
        yield msgspec.structs.replace(reading, report=report)


def _start_section(
    actor: Actor, place: SectionPlace, group: GroupUpload, announced: Section | None
) -> None:
    reading = group.reading
    if announced and place.position == 1 and reading.report.system in (None, announced.system):
        Section.objects.filter(pk=announced.pk).update(title=place.title[:MAX_TEXT])
        start_version(actor, announced, reading, group.files)
        return
    report = reading.report
    if announced:
        inherited = with_inherited_facts(reading, announced, previous=None)
        report = msgspec.structs.replace(inherited, system=report.system or announced.system)
    if announced or (report.name and place.title not in report.name):
        name = full_name(place.tournament.name, place.title)
        report = msgspec.structs.replace(report, name=name)
    start_draft(actor, msgspec.structs.replace(reading, report=report), group.files, place)
