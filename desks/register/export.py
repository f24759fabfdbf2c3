"""The download of an officer's own players, as a workbook or CSV."""

from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from accounts.jobs.store import JobFile, new_job_file
from accounts.models import Permission
from common.findings import text
from common.spreadsheets.writing import write_long_xlsx, write_sheet
from desks.jobs import send_file
from players.importing.register_files import export_players


@officer_page
def export_register(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    actor.require(Permission.REGISTER, path=actor.authority_path)
    job = start_job(
        actor,
        _write_register,
        "csv" if request.GET.get("format") == "csv" else "xlsx",
        title=text("Exporting the register"),
        back=reverse("register:import"),
        safe_to_repeat=True,
    )
    return send_file(job)


def _write_register(actor: Actor, extension: str) -> JobFile:
    sheet = export_players(actor)
    file = new_job_file(f"players-{timezone.localdate()}.{extension}")
    with file.path.open("wb") as target:
        if extension == "xlsx":
            write_long_xlsx(target, sheet)
        else:
            write_sheet(target, sheet, extension)
    return file
