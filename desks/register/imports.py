"""The guided imports, of players and of an opening list: upload, map the columns, check by a dry run, import."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Refusal, concerning, text
from desks.register.history import in_words
from desks.register.mapping import MappingForm, OpeningForm, UploadForm
from players.importing import staging
from players.importing.columns import PLAYERS, TableKind
from players.importing.register_files import ImportResult, import_players
from players.privacy import Cutoff, mask
from rating_engine import RULEBOOKS
from ratings.opening.columns import OPENING, UNFINISHED
from ratings.opening.files import OpeningImport, import_list
from ratings.systems import Calendar

MOST_SHOWN = 200


class Guide(NamedTuple):
    layout: TableKind
    form: Callable[..., MappingForm]
    run: Callable[[MappingForm, staging.Staged], tuple[ImportResult, OpeningImport | None]]
    next_page: str
    context: dict[str, Any]


@officer_page
def players(request: HttpRequest, actor: Actor) -> HttpResponse:
    def run(form: MappingForm, _staged: staging.Staged) -> tuple[ImportResult, None]:
        return import_players(actor, form.source(), form.options()), None

    return _guide(request, actor, Guide(PLAYERS, MappingForm, run, reverse("register:search"), {}))


@officer_page
def opening(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    if system not in RULEBOOKS:
        raise Http404
    actor.require_officer(system)
    calendar = Calendar(system)

    def form(*args: Any) -> OpeningForm:
        made = OpeningForm(*args)
        if calendar.opening:
            made.fields["date"].initial = calendar.opening.date
        else:
            del made.fields["replace"]
        return made

    def run(form: MappingForm, staged: staging.Staged) -> tuple[ImportResult, OpeningImport]:
        with concerning(text("Unfinished first-rating results")):
            results = UNFINISHED.find(staged.results) if staged.results else None
        day, replace = form.cleaned_data["date"], form.cleaned_data.get("replace", False)
        opened = import_list(actor, system, day, form.source(), form.options(), results, replace)
        return opened.imported, opened

    context = {
        "system": system,
        "calendar": calendar,
        "with_results": bool(calendar.rulebook.first_rating_games),
    }
    return _guide(
        request, actor, Guide(OPENING, form, run, reverse("officer:system", args=[system]), context)
    )


def _guide(request: HttpRequest, actor: Actor, guide: Guide) -> HttpResponse:
    token, step = request.GET.get("file"), request.POST.get("step")
    if not token:
        return _upload(request, actor, guide)
    try:
        staged = staging.load(actor, token)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    form = guide.form(guide.layout, staged.sheets, request.POST or None)
    context = guide.context | {"form": form, "file_name": staged.name}
    if step == "columns" or not form.is_valid():
        return render(request, "register/import/columns.html", context | {"step": 2})
    try:
        with transaction.atomic():
            imported, opened = guide.run(form, staged)
            if step != "import":
                context |= _preview(actor, imported) | {"opened": opened}
                transaction.set_rollback(True)
    except Refusal as refusal:
        context["refusal"] = Refusal(refusal.message, refusal.findings[: 5 * MOST_SHOWN])
        context["more"] = len(refusal.findings[5 * MOST_SHOWN :])
    if step != "import" or "refusal" in context:
        return render(request, "register/import/check.html", context | {"step": 3})
    staging.discard(actor, token)
    messages.success(request, "\n".join(str(each.summary) for each in (opened, imported) if each))
    return redirect(guide.next_page)


def _upload(request: HttpRequest, actor: Actor, guide: Guide) -> HttpResponse:
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(guide.layout, guide.context.get("with_results", False), *sent)
    if not form.is_valid():
        return render(
            request, "register/import/upload.html", guide.context | {"form": form, "step": 1}
        )
    name = str(request.FILES["file"])
    token = staging.stage(
        actor, staging.Staged(name, form.cleaned_data["file"], form.cleaned_data.get("results", []))
    )
    return redirect(f"{request.path}?file={token}")


def _preview(actor: Actor, imported: ImportResult) -> dict[str, Any]:
    """A row that changes nothing may hold any number, so only the officer's own players are described."""
    own_homes = set(Authority.objects.filter(actor.covering("path")).values_list("pk", flat=True))
    cutoff, changed = Cutoff.today(), imported.changed[:MOST_SHOWN]
    own = (player for player in imported.players if player.home_id in own_homes)
    masked = [
        player
        for player in own
        if cutoff.hides(player.consent, player.birth_year, player.birth_date)
    ]
    return {
        "imported": imported,
        "notes": imported.findings[:MOST_SHOWN],
        "more": len(imported.findings[MOST_SHOWN:]),
        "changed": list(
            zip(dict(changed), in_words(changes for _player, changes in changed), strict=True)
        ),
        "masked_count": len(masked),
        "masked": [(player, mask(player.name)) for player in masked[:MOST_SHOWN]],
    }
