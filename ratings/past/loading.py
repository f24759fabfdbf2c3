"""Loads and removes past records."""

from typing import NamedTuple

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority, Permission
from accounts.places.authorities import AuthorityTree
from common.db.bulk import insert_rows, refresh_statistics
from common.findings import Refusal, Text, refusals_about, text
from players.edition import raise_edition
from players.merged import players_by_id
from players.storing import lock_register
from ratings.models import Approval, PastRecord, PastRow
from ratings.past.identifying import IdentifiedLines, PastAnswers, UnidentifiedLine, identify_lines
from ratings.past.sources import PastSource
from ratings.systems import Calendar, lock_system
from tournaments.models import Section
from tournaments.school_events import UNIT, is_of_one_unit

ROW_COLUMNS = ("record_id", "player_id", "rating", "inactive", "games", "halves", "rank")


class LoadedRecord(NamedTuple):
    record: PastRecord
    left_out: list[UnidentifiedLine]


@transaction.atomic
def load_record(
    actor: Actor, system: str, source: PastSource, answers: PastAnswers
) -> LoadedRecord:
    """Stores an older list or event for the players' pages. The register is not changed."""
    actor.require(Permission.APPROVAL, system)
    lock_system(system)
    lock_register()
    check_source(system, source)
    with refusals_about(source.label):
        identified = identify_lines(actor, source, answers)
        _refuse_unidentified(identified, answers)
    record = _store(system, source, identified)
    summary = text(
        "Loaded into the past record: %(record)s. Players: %(count)s.",
        record=describe_record(record),
        count=record.players,
    )
    audit.record(actor, "load-past", summary, subject=f"past:{record.pk}", system=system)
    raise_edition()
    return LoadedRecord(record, identified.unidentified)


@transaction.atomic
def remove_record(actor: Actor, system: str, record_id: int, reason: str) -> None:
    """Deletes a past record with its rows. No rating changes."""
    actor.require(Permission.APPROVAL, system)
    lock_system(system)
    record = PastRecord.objects.filter(system=system, pk=record_id).first()
    if record is None:
        raise Refusal(text("This system has no past record %(id)s.", id=record_id))
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    summary = text("Removed from the past record: %(record)s.", record=describe_record(record))
    subject = f"past:{record.pk}"
    audit.record(actor, "remove-past", summary, subject=subject, system=system, reason=reason)
    record.delete()
    raise_edition()


def describe_record(record: PastRecord) -> Text:
    if record.kind == PastRecord.Kind.LIST:
        return text("List of %(date)s", date=record.date)
    return text("%(event)s (%(date)s)", event=record.name, date=record.date)


def check_source(system: str, source: PastSource) -> None:
    """Refuses what is not from before the opening list, and what the office has already."""
    opening = Calendar(system).opening
    if opening is None:
        raise Refusal(text("Load the system's opening list first. The past record ends with it."))
    same_games = {"system": system, "digest": source.digest}
    loaded = PastRecord.objects.filter(date=source.date, **same_games).first()
    approved = Approval.objects.filter(end=source.date, **same_games).first()
    with refusals_about(source.label):
        if source.date >= opening.date:
            message = text(
                "%(date)s is not before the opening list of %(opening)s.",
                date=source.date,
                opening=opening.date,
            )
            raise Refusal(message)
        if loaded:
            message = text(
                "This is past record %(id)s already. To replace it, remove it first.", id=loaded.pk
            )
            raise Refusal(message)
        if approved:
            raise Refusal(text("This has been rated, as event %(id)s.", id=approved.pk))


def _refuse_unidentified(identified: IdentifiedLines, answers: PastAnswers) -> None:
    findings = [line.as_finding() for line in identified.unidentified]
    if findings and not answers.leave_out:
        message = text(
            "Nothing was loaded. Players who are not identified: %(count)s. Give their numbers, "
            "or use --confirm-candidates or --leave-out.",
            count=len(findings),
        )
        raise Refusal(message, findings)
    if not identified.players:
        raise Refusal(text("Nobody in it is identified, so there is nothing to load."))


def _store(system: str, source: PastSource, identified: IdentifiedLines) -> PastRecord:
    record = PastRecord.objects.create(
        system=system,
        kind=source.kind,
        date=source.date,
        start=source.start,
        name=source.name,
        is_name_public=_is_name_public(source, identified),
        digest=source.digest,
        players=len(identified.players),
        left_out=len(identified.unidentified),
    )
    rows = []
    for position, player in identified.players.items():
        line = source.lines[position]
        rows.append(
            [record.pk, player.pk, line.rating, line.inactive, line.games, line.halves, line.rank]
        )
    insert_rows(PastRow, ROW_COLUMNS, rows)
    refresh_statistics(len(rows), PastRow)
    return record


def _is_name_public(source: PastSource, identified: IdentifiedLines) -> bool:
    """Says whether this is an event that is known not to be a school's or club's own."""
    report = source.report
    if report is None:
        return False
    authority = AuthorityTree().find(report.authority or "")
    if authority is None or UNIT in (report.level, authority.level):
        return False
    event = Section(name=source.name, level=report.level or "", authority=authority)
    entrants = players_by_id(player.pk for player in identified.players.values())
    homes = [player.home for player in entrants.values()]
    return not is_of_one_unit(event, report, homes, Authority.objects.all())
