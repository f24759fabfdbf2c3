"""A roster as a workbook: a sheet of its players, and one for each system that they play in."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.templatetags.systems import system_title
from common.spreadsheets.writing import OutputSheet, SheetRow, xlsx_bytes
from common.templatetags.office import day
from desks.coach.pupils import Pupil
from desks.coach.standings import WITHHELD, RosterStanding
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.values import ACTIVE, INACTIVE, REMOVED, UNRATED


def roster_workbook(club: str, pupils: Sequence[Pupil]) -> bytes:
    titles = [club, day(timezone.localdate())]
    by_system = [_system_sheet(system, pupils, titles) for system in RULEBOOKS]
    in_use = [sheet for sheet in by_system if sheet.rows]
    return xlsx_bytes([_players_sheet(pupils, titles), *in_use])


def _players_sheet(pupils: Sequence[Pupil], titles: list[str]) -> OutputSheet:
    header = [_("Number"), _("Name"), _("Sex"), _("Birth year"), _("Consent"), _("Name in public")]
    sexes = {code: str(label) for code, label in Player.Sex.choices}
    consents = {code: str(label) for code, label in Player.Consent.choices}
    masking = {True: _("Masked"), False: _("Shown in full")}
    rows = [
        [
            pupil.number,
            pupil.name,
            sexes.get(pupil.sex),
            pupil.birth_year,
            consents[pupil.consent],
            masking[pupil.is_masked],
        ]
        for pupil in pupils
    ]
    return OutputSheet(_("Roster"), header, rows, titles, text_columns=[0])


def _system_sheet(system: str, pupils: Sequence[Pupil], titles: list[str]) -> OutputSheet:
    header = [
        _("Number"),
        _("Name"),
        _("Official rating"),
        _("Activity"),
        _("Pending events"),
        _("Pending change"),
        _("Expected rating"),
        _("Last event"),
        _("Last day"),
        _("Lapses on"),
        _("Play by"),
    ]
    statuses = {
        ACTIVE: _("Active"),
        INACTIVE: _("Inactive"),
        REMOVED: _("Removed"),
        UNRATED: _("Unrated"),
        WITHHELD: _("Awaiting sign-off"),
    }
    rows = [
        _standing_row(pupil, standing, statuses[standing.status])
        for pupil in pupils
        for standing in pupil.standings
        if standing.system == system
    ]
    widths = [14] * header.index(_("Last event")) + [40]
    title = system_title(system)
    return OutputSheet(title, header, rows, [*titles, title], widths=widths, text_columns=[0])


def _standing_row(pupil: Pupil, standing: RosterStanding, status: str) -> SheetRow:
    event = standing.last_event
    lapse = standing.lapse
    return [
        pupil.number,
        pupil.name,
        standing.rating,
        status,
        standing.pending_events,
        standing.pending_change,
        standing.expected,
        event.name if event else None,
        event.end if event else None,
        lapse.list_date if lapse else None,
        lapse.play_by if lapse else None,
    ]
