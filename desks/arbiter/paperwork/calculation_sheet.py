"""The rating calculation sheet (等级分计算表) of a report (amateur regulation, article 9)."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.templatetags.systems import system_title
from common.findings import Refusal, text
from common.spreadsheets.writing import OutputSheet, SheetRow, xlsx_bytes
from common.templatetags.office import days
from desks.arbiter.preview import SubmissionPreview
from ratings.explanations import explain_result
from tournaments.display.crosstable import crosstable_of
from tournaments.display.facts import stated_facts
from tournaments.display.rating_changes import ChangeRow, change_rows


def calculation_sheet(preview: SubmissionPreview) -> bytes:
    """Returns a workbook of the rating figures, the crosstable and the event's facts."""
    if preview.review is None:
        raise Refusal(
            text("There are no figures yet: the report needs its dates, and games without errors.")
        )
    return xlsx_bytes([_figures_sheet(preview), _crosstable_sheet(preview), _facts_sheet(preview)])


def _figures_sheet(preview: SubmissionPreview) -> OutputSheet:
    submission = preview.submission
    report = submission.report
    event = submission.section
    is_official = event.state == event.State.APPROVED and event.current_id == submission.pk
    state = _("Approved") if is_official else _("Not yet approved")
    titles = [
        f"{report.name or ''} {_('Rating calculation sheet')}",
        f"{system_title(event.system)} · {days(report.start, report.end)} · {state}",
    ]
    widths = {
        pgettext("in an event", "Place"): 7,
        pgettext("start number", "No."): 7,
        _("Number in the register"): 14,
        _("Name"): 16,
        _("Sex"): 6,
        _("Rating"): 12,
        _("Rating's basis"): 12,
        _("Games counted"): 12,
        _("Average rating"): 12,
        "D": 12,
        "Pd": 12,
        _("Expected score"): 12,
        _("Score"): 12,
        "K": 12,
        _("Change"): 12,
        _("First-rating performance"): 12,
        _("Remarks"): 50,
    }
    header = list(widths)
    changes = change_rows(report, preview.results, preview.names)
    return OutputSheet(
        name=_("Rating calculation sheet"),
        header=header,
        rows=[_figures_row(preview, change) for change in changes],
        titles=titles,
        widths=list(widths.values()),
        text_columns=[header.index(_("Number in the register"))],
    )


def _figures_row(preview: SubmissionPreview, change: ChangeRow) -> SheetRow:
    rulebook = preview.submission.rulebook
    result = change.result
    person = preview.identities[result.no].person
    steps = result.rating_change
    k_factors = [factor.k for factor in steps.factors] if steps else []
    is_ordinary = result.kept and result.change is not None and not result.rule
    return [
        change.rank,
        result.no,
        person.number,
        change.name,
        person.get_sex_display(),
        result.rating,
        change.basis,
        len(result.counted),
        result.average,
        steps.difference if steps else None,
        _from_hundredths(steps.expectancy) if steps else None,
        _from_hundredths(result.expected),
        Decimal(result.halves * rulebook.points_for_win) / 2,
        k_factors[0] if len(k_factors) == 1 else " / ".join(str(k) for k in k_factors),
        _from_hundredths(result.change) if result.kept else None,
        result.first_rating if result.kept else None,
        "" if is_ordinary else explain_result(rulebook, result, {}).summary,
    ]


def _from_hundredths(hundredths: int | None) -> Decimal | None:
    return None if hundredths is None else Decimal(hundredths) / 100


def _crosstable_sheet(preview: SubmissionPreview) -> OutputSheet:
    table = crosstable_of(preview.submission.report, preview.names, preview.ratings)
    widths = {
        pgettext("in an event", "Place"): 7,
        pgettext("start number", "No."): 7,
        _("Name"): 16,
        _("Rating"): 9,
    }
    heading = _("R%(column)s") if table.by_round else _("G%(column)s")
    for column in table.columns:
        widths[heading % {"column": column}] = 9
    rows = [[row.rank, row.no, row.name, row.rating, *row.labels()] for row in table.rows]
    return OutputSheet(
        name=_("Crosstable"), header=list(widths), rows=rows, widths=list(widths.values())
    )


def _facts_sheet(preview: SubmissionPreview) -> OutputSheet:
    report = preview.submission.report
    rulebook = preview.submission.rulebook
    rows: list[SheetRow] = list(stated_facts(report))
    if rulebook.fee_percent and report.entry_fees is not None:
        rows.append([_("Rating fee (yuan)"), rulebook.fee(report.entry_fees)])
    title = _("Event details")
    return OutputSheet(name=title, header=[title, ""], rows=rows, widths=[36, 40])
