"""The personal details that the office holds on a player, as tables for the player's family.

They leave out other people's details: who sent a query or another link's request, and any text
that mentions someone else.
"""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import AuditEntry
from accounts.templatetags.systems import system_title
from common.spreadsheets.writing import OutputSheet, SheetRow
from families.access import Family
from families.consent import declarations_for
from families.models import FamilyRequest, Subscription
from families.written_texts import TextScreen
from players.change_descriptions import describe_edits
from players.facts.periods import write_periods
from players.merged import with_merged_ids
from players.models import Appearance, Change, Move, Player, Suspension, Transfer
from players.rosters.reading import rosters_with
from publication.corrections.requests import Adjust, decode_request
from publication.models import Correction, Query


class Written(NamedTuple):
    """A cell that someone outside the family typed, and that may mention another person."""

    text: str


def personal_tables(family: Family) -> list[OutputSheet]:
    ids = with_merged_ids(family.player.pk)
    records = list(Player.objects.filter(pk__among=ids).select_related("home").order_by("pk"))
    requests = list(_of(FamilyRequest, ids))
    tables = [
        _record(records),
        _changes(ids),
        _appearances(ids),
        _rosters(family.player),
        _moves(ids),
        _transfers(ids),
        _suspensions(ids),
        _adjustments(records),
        _declarations(family.player),
        _requests(family, requests),
        _queries(ids),
        _subscription(family),
        _log(records),
    ]
    cells = [cell for table in tables for row in table.rows for cell in row]
    senders = {each.guardian for each in requests if each.link_id != family.link.pk}
    senders |= set(_of(Query, ids).values_list("contact", flat=True))
    screen = TextScreen(
        {cell.text for cell in cells if isinstance(cell, Written)},
        records=records,
        people=senders,
        by_coach=family.link.by_coach,
    )
    return [_table(each.name, each.header, _screened(each.rows, screen)) for each in tables]


def _screened(rows: Iterable[SheetRow], screen: TextScreen) -> Iterable[SheetRow]:
    for row in rows:
        yield [screen.shown(cell.text) if isinstance(cell, Written) else cell for cell in row]


def _table(name: str, header: SheetRow, rows: Iterable[SheetRow]) -> OutputSheet:
    cells = [[_cell(value) for value in row] for row in rows]
    return OutputSheet(name, header, cells, widths=[24] * len(header))


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    return value if value is None or isinstance(value, int | date | Written) else str(value)


def _of(model: type[Model], ids: list[int]) -> QuerySet:
    return model._default_manager.filter(player__among=ids).order_by("pk")


def _record(records: list[Player]) -> OutputSheet:
    """Has a column for the record, and one for each that was merged into it."""
    facts = [_facts(record) for record in records]
    rows = [[label, *(each[label] for each in facts)] for label in facts[0]]
    return _table(_("The record"), [_("Number"), *(each.number for each in records)], rows)


def _facts(record: Player) -> dict[str, object]:
    return {
        _("Name"): record.name,
        _("Sex"): record.get_sex_display(),
        _("Birth date"): record.birth,
        _("Region"): record.home,
        _("Title"): record.title,
        _("Consent"): record.get_consent_display(),
        _("FIDE ID"): record.fide_id,
        _("FMJD ID"): record.fmjd_id,
        _("FMJD rating, 100 squares"): record.fmjd_100,
        _("FMJD rating, 64 squares"): record.fmjd_64,
        _("National rating"): record.national_rating,
        _("Registration periods"): write_periods(record.registrations),
        _("Earliest birth year, by age groups"): record.earliest_birth_year,
    }


def _changes(ids: list[int]) -> OutputSheet:
    changes = list(_of(Change, ids))
    edits = describe_edits([change.facts for change in changes])
    rows = (
        [change.at, fact.label, fact.old, fact.new]
        for change, facts in zip(changes, edits, strict=True)
        for fact in facts
    )
    header = [_("Date"), _("Fields changed"), _("Before"), _("After")]
    return _table(_("Changes to the record"), header, rows)


def _appearances(ids: list[int]) -> OutputSheet:
    rows = _of(Appearance, ids).values_list("end", "event_name", "spelling__text", "other_name")
    header = [_("Date"), _("Event"), _("School or club"), _("Name as written")]
    return _table(_("Schools and clubs"), header, rows)


def _rosters(player: Player) -> OutputSheet:
    rows = ([each.roster.club.name, each.roster.authority] for each in rosters_with(player))
    return _table(_("Coaches' rosters"), [_("School or club"), _("Region")], rows)


def _moves(ids: list[int]) -> OutputSheet:
    moves = _of(Move, ids).select_related("old_home", "new_home")
    rows = ([move.at, move.old_home, move.new_home] for move in moves)
    return _table(_("Changes of region"), [_("Date"), _("Before"), _("After")], rows)


def _transfers(ids: list[int]) -> OutputSheet:
    transfers = _of(Transfer, ids).select_related("new_home")
    rows = (
        [each.at, each.new_home, each.get_state_display(), Written(each.reason)]
        for each in transfers
    )
    header = [_("Date"), _("Region"), _("Status"), _("Reason")]
    return _table(_("Requests for a transfer"), header, rows)


def _suspensions(ids: list[int]) -> OutputSheet:
    rows = (
        [each.first_day, each.last_day, each.lifted_on, Written(each.reason)]
        for each in _of(Suspension, ids)
    )
    header = [_("First day"), _("Last day"), _("Lifted with effect from"), _("Reason")]
    return _table(_("Periods of suspension"), header, rows)


def _adjustments(records: list[Player]) -> OutputSheet:
    """Lists each decision on the player, and nobody else's from the same correction."""
    rows = []
    for correction in Correction.objects.filter(kind=Correction.Kind.ADJUST).order_by("pk"):
        request = decode_request(correction.request_json)
        assert isinstance(request, Adjust)
        decisions: dict[str, object] = dict(request.ratings)
        decisions |= dict.fromkeys(request.removed, _("Removed from the list"))
        decisions |= dict.fromkeys(request.taken_back, _("Adjustment taken back"))
        made = [correction.at, system_title(request.system), request.list_date]
        for record in records:
            if record.number in decisions:
                rows.append([*made, decisions[record.number], Written(correction.reason)])
    header = [_("Date"), _("Rating system"), _("List"), _("Rating"), _("Reason")]
    return _table(_("Adjustments"), header, rows)


def _declarations(player: Player) -> OutputSheet:
    rows = ([each.at, each.guardian, each.wording] for each in declarations_for(player))
    return _table(_("Consent"), [_("Date"), _("Guardian"), _("The wording shown")], rows)


def _requests(family: Family, requests: list[FamilyRequest]) -> OutputSheet:
    rows = []
    for each in requests:
        details: list[object] = [None, None, Written(each.message), Written(each.answer)]
        if each.link_id == family.link.pk:
            details = [each.guardian, each.contact, each.message, each.answer]
        rows.append([each.created_at, each.get_kind_display(), *details])
    header = [_("Date"), _("Request"), _("Guardian"), _("Contact"), _("Message"), _("Answer")]
    return _table(_("Requests"), header, rows)


def _queries(ids: list[int]) -> OutputSheet:
    rows = (
        [each.created_at, Written(each.message), each.get_outcome_display(), Written(each.answer)]
        for each in _of(Query, ids)
    )
    header = [_("Date"), _("Message"), _("Outcome"), _("Answer")]
    return _table(_("Players' queries"), header, rows)


def _subscription(family: Family) -> OutputSheet:
    rows = Subscription.objects.filter(link=family.link).values_list("email", "confirmed_at")
    return _table(_("E-mail"), [_("Your e-mail address"), _("Confirmed on")], rows)


def _log(records: list[Player]) -> OutputSheet:
    subjects = [f"player:{record.number}" for record in records]
    entries = AuditEntry.objects.filter(subject__among=subjects).order_by("pk")
    # A transfer is logged once for each of its two authorities.
    rows = dict.fromkeys(
        (_cell(entry.at), str(entry.summary_text), Written(entry.reason)) for entry in entries
    )
    return _table(_("Audit log"), [_("Date"), _("What was recorded"), _("Reason")], rows)
