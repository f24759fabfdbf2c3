"""The files kept with an event: its rules, and the result files as they were uploaded."""

from django.contrib import messages
from django.core.files.base import ContentFile
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.access import desk_page
from accounts.actors import Actor
from common.spreadsheets.reading import MEGABYTE
from desks.arbiter.pages import open_event
from desks.refusals import refusal_as_message
from tournaments.models import Section
from tournaments.submissions.announcing import MAX_RULES_MEGABYTES, attach_rules
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.uploads import Upload


@desk_page
def event_rules(request: HttpRequest, actor: Actor, pk: int) -> HttpResponseBase:
    """Downloads the event's rules or, on a POST, attaches them."""
    event = open_event(actor, pk).event
    if request.method != "POST":
        return _download_upload(event.rules)
    attach_posted_rules(request, actor, event)
    return redirect("arbiter:event", pk)


def attach_posted_rules(request: HttpRequest, actor: Actor, event: Section) -> bool:
    """Attaches the posted file, or shows why not. Returns whether it is attached."""
    with refusal_as_message(request):
        file = request.FILES.get("rules") or ContentFile(b"")
        data = file.read(MAX_RULES_MEGABYTES * MEGABYTE + 1)
        attach_rules(actor, event, OriginalFile(file.name or "", data))
        messages.success(request, _("The event's rules are attached."))
        return True
    return False


@desk_page
def original_file(request: HttpRequest, actor: Actor, pk: int, digest: str) -> HttpResponseBase:
    """Downloads a file that one of the event's versions was read from."""
    event = open_event(actor, pk).event
    for submission in event.submissions.only("section", "originals_json"):
        for upload in submission.originals:
            if upload.digest == digest:
                return _download_upload(upload)
    raise Http404


def _download_upload(upload: Upload | None) -> FileResponse:
    if upload is None or not upload.path.exists():
        raise Http404
    # Always a download of no known type, so that an uploaded page can never run as ours.
    return FileResponse(
        upload.path.open("rb"),
        as_attachment=True,
        filename=upload.name,
        content_type="application/octet-stream",
    )
