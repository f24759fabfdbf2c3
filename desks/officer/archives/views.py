"""Takes an archive's upload, and shows it until it is loaded."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import after_a_blink
from common.findings import Refusal, text
from desks.jobs import show_progress
from desks.officer.archives.forms import ArchiveFilesForm, ArchiveReasonForm, ArchiveUploadForm
from desks.officer.lookups import get_rulebook
from desks.refusals import refusal_as_message, refusal_shown_on
from ratings.archives.staged import actions
from ratings.archives.staged.running import RUNNING_STATES, TITLE, require_loader, work_on
from ratings.archives.staged.store import KEPT_FOR
from ratings.archives.staged.surveys import last_refusal, survey_of
from ratings.models import StagedArchive

State = StagedArchive.State


def get_archive(actor: Actor, pk: int) -> StagedArchive:
    archive = get_object_or_404(StagedArchive, pk=pk)
    actions.require_owner(actor, archive)
    return archive


@officer_page
def archives_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    """Takes an upload, and lists the officer's own archives."""
    get_rulebook(actor, system, actor.authority_path)
    require_loader(actor, system)
    form = ArchiveUploadForm(actor, request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusal_shown_on(form):
            archive = actions.stage_archive(actor, system, form.uploads(), form.facts())
            return redirect("archives:archive", archive.pk)
    archives = StagedArchive.objects.filter(user=actor.user, system=system)
    context = {
        "system": system,
        "form": form,
        "archives": archives.defer("survey_json", "answers").order_by("-pk"),
        "is_national": actor.is_national,
        "days_kept": KEPT_FOR.days,
    }
    return render(request, "officer/archives/upload.html", context)


@officer_page
def archive_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    archive = get_archive(actor, pk)
    work = work_on(archive) if archive.state in RUNNING_STATES else None
    if work and "HX-Request" not in request.headers:
        work = after_a_blink(work)
        archive = get_archive(actor, pk)
    if archive.state in RUNNING_STATES and request.method != "POST":
        return show_progress(request, work, TITLE)
    if "HX-Request" in request.headers:
        return HttpResponseClientRefresh()

    files_form = ArchiveFilesForm(actor, archive)
    reason_form = ArchiveReasonForm(initial={"reason": archive.reason})
    if "discard" in request.POST:
        with refusal_as_message(request):
            actions.discard_archive(actor, archive)
            messages.success(request, _("The archive is discarded. Nothing was loaded."))
            return redirect("archives:upload", archive.system)
    elif "revise" in request.POST:
        files_form = ArchiveFilesForm(actor, archive, request.POST, request.FILES)
        if files_form.is_valid():
            with refusal_shown_on(files_form):
                _revise(actor, archive, files_form)
                return redirect("archives:archive", pk)
    elif "load" in request.POST:
        reason_form = ArchiveReasonForm(request.POST)
        files_form = ArchiveFilesForm(actor, archive, request.POST, request.FILES)
        if reason_form.is_valid() and files_form.is_valid():
            with refusal_shown_on(files_form):
                if not files_form.is_saved():
                    raise Refusal(text("Save your changes to the files first."))
                actions.load_archive(actor, archive, reason_form.cleaned_data["reason"])
                return redirect("archives:archive", pk)

    if archive.state in RUNNING_STATES:  # A button of an older page was pressed.
        return redirect("archives:archive", pk)
    survey = survey_of(archive)
    context = {
        "archive": archive,
        "survey": survey,
        "unanswered": len(survey.unanswered(archive.answers)),
        "obstacle": survey.obstacle(archive.answers),
        "refusal": last_refusal(archive),
        "files_form": files_form,
        "reason_form": reason_form,
        "is_national": actor.is_national,
    }
    return render(request, "officer/archives/archive.html", context)


def _revise(actor: Actor, archive: StagedArchive, form: ArchiveFilesForm) -> None:
    actions.revise_archive(
        actor,
        archive,
        uploads=form.uploads(),
        facts=form.facts(),
        dates=form.dates(),
        set_aside=form.cleaned_data["set_aside"],
    )
