"""All that the office holds on a player: as a page, for WeChat cannot download, and as a file."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from common.spreadsheets.writing import XLSX_TYPE, OutputSheet, file_name, xlsx_bytes
from families.access import Family
from families.held_data import personal_tables
from players.privacy.public import named_player
from website.families.gate import family_page, render_for
from website.families.rating_tables import rating_tables


@family_page
def show(request: HttpRequest, family: Family) -> HttpResponse:
    return render_for(request, family, "data", tables=_tables(family))


@family_page
def download(request: HttpRequest, family: Family) -> HttpResponse:
    response = HttpResponse(xlsx_bytes(_tables(family)), content_type=XLSX_TYPE)
    name = file_name(family.player.number, "xlsx")
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


def _tables(family: Family) -> list[OutputSheet]:
    tables = [*personal_tables(family), *rating_tables(named_player(family.player))]
    return [table for table in tables if table.rows]
