"""Finds the player in every version of every report, identified or not."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Q

from families.erasure.details import KnownDetails
from players.matching.details import bare_id
from ratings.models import Approval, EventResult
from tournaments.entrants.links import Link
from tournaments.models import Submission
from tournaments.report import ReportEntrant

REPORTS_A_FETCH = 100


@dataclass
class FoundEntries:
    """Where the player is in the office's reports."""

    # Start numbers, by submission.
    start_numbers: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    sections: set[int] = field(default_factory=set)
    tournaments: set[int] = field(default_factory=set)
    originals: set[str] = field(default_factory=set)  # The digests of those reports' files.
    # The sections with an unidentified entrant who may be the player, or a namesake.
    doubtful: set[int] = field(default_factory=set)
    other_names: set[str] = field(default_factory=set)  # Of everyone else in the reports read.


@dataclass
class NamedEntry:
    """An entrant who has the player's name, and is linked to no record."""

    submission: Submission
    entrant: ReportEntrant
    link: Link | None

    @property
    def birth(self) -> str:
        return self.entrant.birth_date or (self.link.birth_date if self.link else "")


def find_entries(known: KnownDetails) -> FoundEntries:
    """Returns the player's entries, and adds what they say to `known`."""
    found = FoundEntries()
    named = []
    with_linked_namesake = set()  # Tournaments.
    reports = Submission.objects.filter(_may_hold(known)).select_related("section")
    for submission in reports.iterator(REPORTS_A_FETCH):
        links = submission.links
        for entrant in submission.report.players:
            link = links.get(entrant.no)
            if link and link.player in known.records:
                _take(known, found, submission, entrant)
            elif link and link.player:
                found.other_names.add(entrant.name)
                if entrant.name in known.names:
                    with_linked_namesake.add(submission.section.tournament_id)
            elif known.answers_to(entrant.name):
                named.append(NamedEntry(submission, entrant, link))
            else:
                found.other_names.add(entrant.name)

    played_alone = found.tournaments - with_linked_namesake
    linked_in = set(found.start_numbers)
    for entry in named:
        submission = entry.submission
        # Nobody enters an event twice.
        if submission.pk in linked_in or _is_contradicted(known, entry):
            found.other_names.add(entry.entrant.name)
        elif _is_proved(known, entry) or _is_only_fit(known, entry, named, played_alone):
            _take(known, found, submission, entry.entrant)
        else:
            found.other_names.add(entry.entrant.name)
            found.doubtful.add(submission.section_id)
    return found


def _may_hold(known: KnownDetails) -> Q:
    """Leaves out the approved reports that have neither the player's record nor name."""
    played = EventResult.objects.filter(player__in=known.records).values("approval")
    condition = ~Q(pk__in=Approval.objects.values("submission")) | Q(section__in=played)
    for pk in known.records:
        condition |= Q(links_json__contains=f'"player":{pk},')
        condition |= Q(links_json__contains=f'"player":{pk}}}')
    for name in known.names:
        condition |= Q(report_json__icontains=name)
    return condition


def _outside_ids(entrant: ReportEntrant) -> set[str]:
    return {bare_id(value) for value in (entrant.fide_id, entrant.fmjd_id) if value}


def _is_proved(known: KnownDetails, entry: NamedEntry) -> bool:
    entrant = entry.entrant
    has_number = entrant.id in known.numbers or entrant.fide_id in known.numbers
    has_outside_id = bool(_outside_ids(entrant) & known.outside_ids)
    return has_number or has_outside_id or known.was_born_on(entry.birth)


def _is_contradicted(known: KnownDetails, entry: NamedEntry) -> bool:
    if _is_proved(known, entry):
        return False
    sexes = {record.sex for record in known.records.values()}
    has_other_sex = entry.entrant.sex is not None and entry.entrant.sex not in sexes
    return has_other_sex or not known.may_be_born(entry.birth)


def _is_only_fit(
    known: KnownDetails, entry: NamedEntry, named: list[NamedEntry], played_alone: set[int]
) -> bool:
    """Says whether the name alone is enough to take the entrant for the player."""
    if sum(other.submission.pk == entry.submission.pk for other in named) > 1:
        return False
    link = entry.link
    # Someone has looked at the register since the player joined it, and said otherwise.
    is_declared_other = link and (link.kind == "guest" or link.newest_seen >= min(known.records))
    if entry.submission.section.tournament_id in played_alone:
        return not is_declared_other or entry.submission.section.current_id != entry.submission.pk
    if is_declared_other or entry.entrant.id:
        return False
    return not known.has_namesake(entry.entrant.name)


def _take(
    known: KnownDetails, found: FoundEntries, submission: Submission, entrant: ReportEntrant
) -> None:
    found.start_numbers[submission.pk].add(entrant.no)
    found.sections.add(submission.section_id)
    found.tournaments.add(submission.section.tournament_id)
    found.originals.update(upload.digest for upload in submission.originals)
    # Under another name, it may be someone else's row that was once linked by mistake.
    if known.answers_to(entrant.name):
        known.add(name=entrant.name, birth=entrant.birth_date, outside_id=entrant.fide_id)
        known.add(outside_id=entrant.fmjd_id)
        known.clubs.add(entrant.club or "")
