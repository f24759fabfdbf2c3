"""A list as a file. CSV is streamed; a workbook is made once and kept until its content changes."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import chain

from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponseBase,
    HttpResponseNotModified,
    StreamingHttpResponse,
)
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.http.rate_limits import rate_limited
from common.spreadsheets import writing as sheets
from common.spreadsheets.long_sheets import write_long_xlsx
from players.edition import public_stamp
from players.models import Player
from publication.models import Correction
from tournaments.formats.swiss_manager import COLUMNS, swiss_manager_row
from website.caching import is_held_by
from website.lists.addresses import refusing_bad_filters, shelf_or_404, shown_or_404
from website.lists.filters import STATUSES, Filter, parse_filter
from website.lists.public_list import PublicList
from website.lists.stored_files import open_stored

DOWNLOADS_A_MINUTE = 120
FIELDS = (
    "rank", "id", "name", "sex", "birth_year", "region", "title", "rating", "change", "games", "last_played", "status",
)  # fmt: skip
WIDTHS = (8, 13, 16, 6, 10, 20, 14, 9, 9, 9, 14, 10)


@require_safe
@rate_limited("download", DOWNLOADS_A_MINUTE, per_seconds=60)
@refusing_bad_filters
def download(
    request: HttpRequest, system: str, day: str, extension: str, pairing: bool = False
) -> HttpResponseBase:
    etag = f'W/"{public_stamp()}-{get_language()}"'
    shown = shown_or_404(shelf_or_404(system), day, request.GET.get("revision", ""))
    chosen = parse_filter(request.GET)
    headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Cookie"}
    if is_held_by(request, etag):
        return HttpResponseNotModified(headers=headers)
    page = (
        _for_pairing(shown, chosen)
        if pairing
        else _in_full(shown, chosen, in_words=extension == "xlsx")
    )
    response: HttpResponseBase
    if extension == "csv":
        chunks = sheets.csv_chunks(chain([page.header], page.rows))
        response = StreamingHttpResponse(chunks, sheets.CSV_TYPE, headers=headers)
    else:
        content = (
            shown.revision.pk,
            shown.revision.issued_at,
            shown.source[1:],
            chosen,
            pairing,
            get_language(),
        )
        file = open_stored(
            _names_stamp(shown), _digest(content), lambda target: write_long_xlsx(target, page)
        )
        response = FileResponse(file, content_type=sheets.XLSX_TYPE, headers=headers)
    response["Content-Disposition"] = content_disposition_header(
        True, _file_name(shown, chosen, extension, pairing)
    )
    return response


def _names_stamp(shown: PublicList) -> str:
    """What can mask or unmask a name: an edit, a merge, a birthday. The edition would also move with every event."""
    last_correction = Correction.objects.order_by("-pk").values_list("pk", "at").first()
    return _digest((shown.source.register, last_correction, timezone.localdate()))


def _digest(parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]


def _file_name(shown: PublicList, chosen: Filter, extension: str, pairing: bool) -> str:
    revision = f"r{shown.revision.number}" if shown.revision.number > 1 else ""
    parts = [shown.system, str(shown.date), revision, "swiss-manager" if pairing else "", *chosen]
    return sheets.file_name("-".join(filter(None, parts)), extension)


def _in_full(shown: PublicList, chosen: Filter, in_words: bool) -> sheets.OutputSheet:
    """A workbook is for people, in their language. A CSV file is for programs, and is the same in every language."""
    words = {
        code: str(word) if in_words else code
        for code, word in (*Player.Sex.choices, *STATUSES.items())
    }

    def cells() -> Iterator[sheets.Row]:
        for row in shown.rows(shown.select(chosen), chosen):
            player = row.player
            yield (
                row.rank, player.number, player.name, words[player.sex], player.birth_year, player.region, player.title,
                row.rating, row.change, row.games, row.last_played, words[row.status],
            )  # fmt: skip

    return sheets.OutputSheet(
        str(shown.date), _headings() if in_words else FIELDS, cells(), widths=WIDTHS
    )


def _headings() -> sheets.Row:
    return (
        _("Rank"), _("Number"), _("Name"), _("Sex"), _("Birth year"), _("Region"), _("Title"), _("Rating"), _("Change"),
        _("Games"), _("Last played"), _("Status"),
    )  # fmt: skip


def _for_pairing(shown: PublicList, chosen: Filter) -> sheets.OutputSheet:
    rows = shown.rows(shown.select(chosen._replace(view=chosen.view or "ranking")), chosen)
    cells = (swiss_manager_row(row.player, row.rating) for row in rows)
    return sheets.OutputSheet(str(shown.date), COLUMNS, cells)
