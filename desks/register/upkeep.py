"""Looking after the register as a whole: consent, duplicates and the export."""

from itertools import chain
from tempfile import TemporaryFile

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from common.spreadsheets.long_sheets import write_long_xlsx
from common.spreadsheets.writing import CSV_TYPE, csv_chunks
from desks.refusals import refusal_as_message, refusal_shown_on
from desks.register.forms import ConsentForm
from players.consent import CAUSES, masked_by_cause, masked_players
from players.importing.register_files import export_players
from players.matching.duplicates import Sign, find_duplicates, mark_distinct
from players.models import Player
from players.register import set_consent

CAUSE_LABELS = {
    "young": gettext_lazy("May be under 14"),
    "ageless": gettext_lazy("No birth year"),
    "refused": gettext_lazy("Refused"),
}
SIGN_LABELS = {
    Sign.OUTSIDE_ID: gettext_lazy("The same FIDE or FMJD ID"),
    Sign.NAME_AND_DATE: gettext_lazy("The same name and birth date"),
    Sign.SOUND_AND_DATE: gettext_lazy("Names that sound alike, and the same birth date"),
    Sign.NAME_AND_YEAR: gettext_lazy("The same name and birth year"),
    Sign.NAME_ALONE: gettext_lazy("The same name, and a birth year is missing"),
}


@officer_page
def consent(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ConsentForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "numbers"):
            count = set_consent(actor, **form.cleaned_data)
            messages.success(
                request, _("Consent recorded for players: %(count)s") % {"count": count}
            )
            return redirect(request.get_full_path())
    cause = asked if (asked := request.GET.get("cause", "")) in CAUSES else "young"
    counts = masked_by_cause(actor)
    players = masked_players(actor).filter(CAUSES[cause]).select_related("home").order_by("id")
    context = {
        "form": form,
        "total": sum(counts.values()),
        "causes": [(key, label, counts[key]) for key, label in CAUSE_LABELS.items()],
        "cause": cause,
        "page": Paginator(players, 50).get_page(request.GET.get("page")),
    }
    return render(request, "register/consent.html", context)


@officer_page
def duplicates(request: HttpRequest, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            mark_distinct(actor, request.POST.get("one", ""), request.POST.get("other", ""))
            messages.success(request, _("They will not be shown as duplicates again."))
        return redirect(request.get_full_path())
    page = Paginator(find_duplicates(actor), 20).get_page(request.GET.get("page"))
    players = Player.objects.select_related("home").in_bulk(
        {pk for pair in page for pk in pair[1:]}
    )
    pairs = [(SIGN_LABELS[sign], players[first], players[second]) for sign, first, second in page]
    return render(request, "register/duplicates.html", {"page": page, "pairs": pairs})


@officer_page
def export(request: HttpRequest, actor: Actor) -> HttpResponseBase:
    page, name = export_players(actor), f"players-{timezone.localdate()}"
    if request.GET.get("format") == "csv":
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        return StreamingHttpResponse(
            csv_chunks(chain([page.header], page.rows)), CSV_TYPE, headers=headers
        )
    target = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_long_xlsx(target, page)
    target.seek(0)
    return FileResponse(target, as_attachment=True, filename=f"{name}.xlsx")
