"""Submits and approves an archive's sections, all or none, with the people of its plan."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

import msgspec

from accounts.actors import Actor
from accounts.places.authorities import AuthorityTree
from common.db.transactions import atomic_with_commit_steps
from common.findings import Finding, Refusal, refusals_about, text
from players.matching.section_titles import sex_in_title
from players.matching.sections import EntrantKey
from players.merged import players_by_id
from players.models import Appearance
from players.register import edit_player
from players.storing import lock_register
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.archives.people import PlannedPeople, people_of
from ratings.archives.plans import GUEST, PlanRow
from ratings.archives.sections import ArchiveSection, refuse_faulty
from ratings.systems import lock_systems
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.links import Link
from tournaments.models import Submission
from tournaments.report import ReportEntrant
from tournaments.submissions.submitting import submit
from tournaments.submissions.whole import GroupUpload, open_drafts, start_tournament


class LoadedEvent(NamedTuple):
    section: ArchiveSection
    event_id: int
    list_date: date
    findings: list[Finding]  # Its notes, and the breaches that were waived.


class PlacedDraft(NamedTuple):
    position: int  # Among the archive's sections.
    draft: Submission


@atomic_with_commit_steps()
def apply_plan(
    actor: Actor,
    sections: Sequence[ArchiveSection],
    plan: Sequence[PlanRow],
    *,
    reason: str,
    new_sex: str = "",
    progress: Callable[[int, int], None] | None = None,
) -> list[LoadedEvent]:
    """Makes an approved event of each section, the oldest first. `reason` waives every breach.

    `new_sex` is for the newcomers whose sex nothing else gives.
    """
    if not reason.strip():
        raise Refusal(text("Give a reason, which waives every breach in the archive."))
    refuse_faulty(sections)
    lock_systems()
    lock_register()
    people = people_of(sections, plan, new_sex)
    loaded = []
    for position, draft in _start_drafts(actor, sections):
        with refusals_about(sections[position].label):
            loaded.append(_load(actor, sections[position], position, draft, people, reason))
        if progress:
            progress(len(loaded), len(sections))
    _respell_newcomers(actor, people, reason)
    return loaded


def _start_drafts(actor: Actor, sections: Sequence[ArchiveSection]) -> Iterator[PlacedDraft]:
    """Yields each section's draft, the oldest first. A file's sections are one tournament."""
    by_file = defaultdict(list)
    for position, section in enumerate(sections):
        by_file[section.file].append(position)
    drafts: dict[int, Submission] = {}
    for position in sorted(range(len(sections)), key=lambda each: str(sections[each].report.start)):
        if position not in drafts:
            file = sections[position].file
            with refusals_about(file):
                started = _start_tournament(actor, [sections[each] for each in by_file[file]])
            drafts.update(zip(by_file[file], started, strict=True))
        yield PlacedDraft(position, drafts.pop(position))


def _start_tournament(actor: Actor, sections: Sequence[ArchiveSection]) -> list[Submission]:
    for section in sections:
        if section.report.authority:
            AuthorityTree().find_or_add(actor, section.report.authority)
    groups = [GroupUpload(section.reading, section.files) for section in sections]
    return open_drafts(actor, start_tournament(actor, groups))


def _load(
    actor: Actor,
    section: ArchiveSection,
    position: int,
    draft: Submission,
    people: PlannedPeople,
    reason: str,
) -> LoadedEvent:
    """Approves one section, and adds the newcomers that this registers to `people.player_ids`."""
    report = section.report
    persons = {each.no: people.persons[EntrantKey(position, each.no)] for each in report.players}
    _refuse_doubled_person(persons)
    links = {
        entrant.no: _link(entrant, persons[entrant.no], people, report.name or "")
        for entrant in report.players
    }
    identify_entrants(actor, draft, links)
    submit(actor, draft)
    findings: list[Finding] = []
    approval = approve(actor, draft, Decisions.requested(draft.report, reason), findings.extend)
    for no, link in draft.links.items():
        if link.player:
            people.player_ids.setdefault(persons[no], link.player)
    return LoadedEvent(section, draft.section_id, approval.list_date, findings)


def _refuse_doubled_person(persons: dict[int, str]) -> None:
    first_numbers: dict[str, int] = {}
    for no, person in persons.items():
        if person != GUEST and first_numbers.setdefault(person, no) != no:
            message = text(
                "The plan has %(person)s as both no. %(first)s and no. %(second)s.",
                person=person,
                first=first_numbers[person],
                second=no,
            )
            raise Refusal(message)


def _link(entrant: ReportEntrant, person: str, people: PlannedPeople, title: str) -> Link:
    if person == GUEST:
        return Link.as_in_file("guest", entrant, sex_in_title(title))
    if person in people.player_ids:
        return Link(kind="player", player=people.player_ids[person])
    newcomer = people.newcomers[person]
    as_in_file = Link.as_in_file("newcomer", entrant)
    return msgspec.structs.replace(as_in_file, sex=newcomer.sex, birth_date=newcomer.birth)


def _respell_newcomers(actor: Actor, people: PlannedPeople, reason: str) -> None:
    """A record takes its name from the first entry, which may be the one with a slip."""
    players = players_by_id(people.player_ids[person] for person in people.newcomers)
    for person, newcomer in people.newcomers.items():
        player = players[people.player_ids[person]]
        if player.name != newcomer.name and actor.covers(player.home.path):
            # The entries with the slip stay evidence, so that it is not asked about again.
            slipped = Appearance.objects.filter(player=player, other_name="").exclude(event=None)
            slipped.update(other_name=player.name)
            edit_player(actor, player.number, reason, name=newcomer.name)
