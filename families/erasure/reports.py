"""Puts the bare number in place of the player in reports, and in the titles of their events."""

import msgspec
from django.db.models import QuerySet

from common.findings import Refusal, text
from families.erasure.details import KnownDetails
from families.erasure.entries import FoundEntries
from families.erasure.redacting import Redactor
from players.models import Appearance
from ratings.models import Approval, PastRecord, checksum_of
from ratings.replay.periods import Turn
from tournaments.entrants.erased import bare_entrant
from tournaments.entrants.links import Link
from tournaments.models import Section, Submission, Tournament, as_json


def erase_from_reports(known: KnownDetails, found: FoundEntries, titles: Redactor) -> None:
    for submission in Submission.objects.filter(section__tournament__in=found.tournaments):
        old_json = submission.report_json
        report = submission.report
        links = submission.links
        start_numbers = found.start_numbers.get(submission.pk, set())
        for position, entrant in enumerate(report.players):
            if entrant.no not in start_numbers:
                continue
            link = links.get(entrant.no)
            record = known.records[link.player] if link and link.player else known.player
            report.players[position] = bare_entrant(entrant, record.number)
            if link:
                links[entrant.no] = _bare_link(link, record.pk)
        title = titles.redact(report.name)
        if not start_numbers and title == report.name:
            continue
        report.name = title
        submission.report_json = as_json(report)
        submission.links_json = as_json(links)
        submission.edits += 1  # So a form that was drawn earlier cannot write the name back.
        submission.save(update_fields=["report_json", "links_json", "edits"])
        # A report that had been tampered with must go on failing `verify`.
        intact = Approval.objects.filter(
            submission=submission, report_checksum=checksum_of(old_json)
        )
        intact.update(report_checksum=checksum_of(submission.report_json))


def erase_from_titles(known: KnownDetails, found: FoundEntries, titles: Redactor) -> None:
    """A match is often named after its players."""
    sections = Section.objects.filter(tournament__in=found.tournaments)
    _retitle(Tournament.objects.filter(pk__in=found.tournaments), "name", titles)
    _retitle(sections, "name", titles)
    _retitle(sections, "title", titles)
    _retitle(Appearance.objects.filter(event__in=sections.values("pk")), "event_name", titles)
    _retitle(PastRecord.objects.filter(rows__player__in=known.records), "name", titles)
    _retitle(Approval.objects.filter(section__in=sections), "name", titles)


def refuse_to_reorder_events(found: FoundEntries, titles: Redactor) -> None:
    """Events of the same days count in the order of their names (rules G7)."""
    approvals = Approval.objects.defer("event_json")
    renamed = {
        approval: titles.redact(approval.name)
        for approval in approvals.filter(section__tournament__in=found.tournaments)
    }
    for approval, new_name in renamed.items():
        if new_name == approval.name:
            continue
        same_days = approvals.filter(system=approval.system, start=approval.start, end=approval.end)
        before = sorted(same_days, key=Turn.of)
        after = sorted(
            before, key=lambda each: Turn.of(each)._replace(name=renamed.get(each, each.name))
        )
        if before != after:
            message = text(
                "The title of event %(id)s has the player's name, and decides its order among "
                "the events of the same days. Correct the title first.",
                id=approval.pk,
            )
            raise Refusal(message)


def _bare_link(link: Link, player_id: int) -> Link:
    if link.kind == "guest":
        return msgspec.structs.replace(link, birth_date="", number="", instead_of=None)
    return Link(
        kind="player",
        player=player_id,
        was_newcomer=link.was_newcomer,
        newcomer_key=link.newcomer_key,
    )


def _retitle(rows: QuerySet, column: str, titles: Redactor) -> None:
    for title in set(rows.values_list(column, flat=True)):
        if titles.redact(title) != title:
            rows.filter(**{column: title}).update(**{column: titles.redact(title)})
