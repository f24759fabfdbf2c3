"""The download of an officer's own players, as a workbook or CSV."""

from itertools import chain
from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone

from accounts.access import officer_page
from accounts.actors import Actor
from common.spreadsheets.writing import CSV_TYPE, csv_chunks, write_xlsx
from players.importing.register_files import export_players


@officer_page
def export_register(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    sheet = export_players(actor)
    name = f"players-{timezone.localdate()}"
    if request.GET.get("format") == "csv":
        chunks = csv_chunks(chain([sheet.header], sheet.rows))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return StreamingHttpResponse(chunks, CSV_TYPE, headers=headers)
    target = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_xlsx(target, [sheet])
    target.seek(0)
    return FileResponse(target, as_attachment=True, filename=f"{name}.xlsx")
