"""The personal details that the office holds on a player, as tables for the player's family.

They leave out other people's details: who sent a query, and what came through another link.
"""

from collections.abc import Iterable
from datetime import date, datetime

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import AuditEntry
from common.spreadsheets.writing import OutputSheet, SheetRow
from families.access import Family
from families.consent import declarations_for
from families.models import Subscription
from players.change_descriptions import describe_edits
from players.facts.periods import write_periods
from players.merged import with_merged_ids
from players.models import Appearance, Change, Move, Player, Suspension, Transfer
from players.rosters.reading import rosters_with
from publication.models import Query


def personal_tables(family: Family) -> list[OutputSheet]:
    ids = with_merged_ids(family.player.pk)
    records = list(Player.objects.filter(pk__among=ids).select_related("home").order_by("pk"))
    return [
        _record(records),
        _changes(ids),
        _appearances(ids),
        _rosters(family.player),
        _moves(ids),
        _transfers(ids),
        _suspensions(ids),
        _declarations(family.player),
        _requests(family),
        _queries(ids),
        _subscription(family),
        _log(records),
    ]


def _table(name: str, header: SheetRow, rows: Iterable[SheetRow]) -> OutputSheet:
    cells = [[_cell(value) for value in row] for row in rows]
    return OutputSheet(name, header, cells, widths=[24] * len(header))


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M}"
    return value if value is None or isinstance(value, int | date) else str(value)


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
    rows = ([each.at, each.new_home, each.get_state_display()] for each in transfers)
    return _table(_("Requests for a transfer"), [_("Date"), _("Region"), _("Status")], rows)


def _suspensions(ids: list[int]) -> OutputSheet:
    rows = _of(Suspension, ids).values_list("first_day", "last_day", "lifted_on")
    header = [_("First day"), _("Last day"), _("Lifted with effect from")]
    return _table(_("Periods of suspension"), header, rows)


def _declarations(player: Player) -> OutputSheet:
    rows = ([each.at, each.guardian, each.wording] for each in declarations_for(player))
    return _table(_("Consent"), [_("Date"), _("Guardian"), _("The wording shown")], rows)


def _requests(family: Family) -> OutputSheet:
    rows = (
        [
            each.created_at,
            each.get_kind_display(),
            each.guardian,
            each.contact,
            each.message,
            each.answer,
        ]
        for each in family.link.requests.order_by("pk")
    )
    header = [_("Date"), _("Request"), _("Guardian"), _("Contact"), _("Message"), _("Answer")]
    return _table(_("Requests"), header, rows)


def _queries(ids: list[int]) -> OutputSheet:
    rows = ([query.created_at, query.get_outcome_display()] for query in _of(Query, ids))
    return _table(_("Players' queries"), [_("Date"), _("Outcome")], rows)


def _subscription(family: Family) -> OutputSheet:
    rows = Subscription.objects.filter(link=family.link).values_list("email", "confirmed_at")
    return _table(_("E-mail"), [_("Your e-mail address"), _("Confirmed on")], rows)


def _log(records: list[Player]) -> OutputSheet:
    subjects = [f"player:{record.number}" for record in records]
    entries = AuditEntry.objects.filter(subject__among=subjects).order_by("pk")
    rows = ([entry.at, entry.summary_text] for entry in entries)
    return _table(_("Audit log"), [_("Date"), _("What was recorded")], rows)
