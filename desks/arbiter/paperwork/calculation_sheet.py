"""The rating calculation sheet (等级分计算表) that goes with a report (amateur regulation, article 9)."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.templatetags.systems import system_title
from common.findings import Refusal, text
from common.spreadsheets.writing import OutputSheet, Row, xlsx_bytes
from common.templatetags.office import days
from desks.arbiter.preview import Preview
from ratings.explanations import explain_result
from tournaments.display.crosstable import crosstable_of
from tournaments.display.facts import stated_facts
from tournaments.display.rating_changes import ChangeRow, change_rows


def calculation_sheet(preview: Preview) -> bytes:
    if preview.review is None:
        raise Refusal(
            text("There are no figures yet: the report needs its dates, and games without errors.")
        )
    return xlsx_bytes([_figures(preview), _crosstable(preview), _facts(preview)])


def _figures(preview: Preview) -> OutputSheet:
    submission = preview.submission
    report, event = submission.report, submission.tournament
    is_official = event.state == event.State.APPROVED and event.current_id == submission.pk
    state = _("Approved") if is_official else _("Not yet approved")
    header = [
        *(
            pgettext("in an event", "Place"),
            pgettext("start number", "No."),
            _("Number in the register"),
        ),
        *(
            _("Name"),
            _("Sex"),
            _("Rating"),
            _("Rating's basis"),
            _("Games counted"),
            _("Average rating"),
        ),
        *(
            "D",
            "Pd",
            _("Expected score"),
            _("Score"),
            "K",
            _("Change"),
            _("First-rating performance"),
            _("Remarks"),
        ),
    ]
    titles = [
        f"{report.name or ''} {_('Rating calculation sheet')}",
        f"{system_title(event.system)} · {days(report.start, report.end)} · {state}",
    ]
    rows = [_row(preview, change) for change in change_rows(report, preview.results, preview.names)]
    return OutputSheet(
        _("Rating calculation sheet"), header, rows, titles, [7, 7, 14, 16, 6, *[12] * 11, 50], [2]
    )


def _row(preview: Preview, change: ChangeRow) -> Row:
    event, result = preview.submission.tournament, change.result
    person = preview.identities[result.no].person
    is_plain = result.kept and result.change is not None and not result.rule
    return [
        *(
            change.rank,
            result.no,
            person.number,
            change.name,
            person.get_sex_display(),
            result.rating,
            change.basis,
        ),
        *(
            len(result.counted),
            result.average,
            result.difference,
            _exact(result.expectancy),
            _exact(result.expected),
        ),
        Decimal(result.halves * event.rulebook.points_for_win) / 2,
        result.factors[0][0]
        if len(result.factors) == 1
        else " / ".join(str(factor[0]) for factor in result.factors),
        *((_exact(result.change), result.first_rating) if result.kept else (None, None)),
        "" if is_plain else explain_result(event.system, result, {}).summary,
    ]


def _exact(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths) / 100


def _crosstable(preview: Preview) -> OutputSheet:
    table = crosstable_of(preview.submission.report, preview.names, preview.ratings)
    title = _("R%(column)s") if table.by_round else _("G%(column)s")
    columns = [title % {"column": column} for column in table.columns]
    header = [
        pgettext("in an event", "Place"),
        pgettext("start number", "No."),
        _("Name"),
        _("Rating"),
        *columns,
    ]
    rows = [[row.rank, row.no, row.name, row.rating, *row.labels()] for row in table.rows]
    return OutputSheet(_("Crosstable"), header, rows, widths=[7, 7, 16, *[9] * (len(columns) + 1)])


def _facts(preview: Preview) -> OutputSheet:
    report, rulebook = preview.submission.report, preview.submission.tournament.rulebook
    rows: list[Row] = [*stated_facts(report)]
    if rulebook.fee_percent and report.entry_fees is not None:
        rows.append([_("Rating fee (yuan)"), rulebook.fee(report.entry_fees)])
    return OutputSheet(_("Event details"), [_("Event details"), ""], rows, widths=[36, 40])
