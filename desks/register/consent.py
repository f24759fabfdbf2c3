"""The page that lists masked players and records consent."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import officer_page
from accounts.actors import Actor
from desks.refusals import refusal_shown_on
from desks.register.forms import ConsentForm
from players.privacy.consent import CAUSES, count_masked_by_cause, masked_players
from players.register import set_consent

PLAYERS_PER_PAGE = 50
CAUSE_LABELS = {
    "young": gettext_lazy("May be under 14"),
    "ageless": gettext_lazy("No birth year"),
    "refused": gettext_lazy("Refused"),
}


@officer_page
def record_consent(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = ConsentForm(actor, request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form, "numbers"):
            count = set_consent(actor, **form.cleaned_data)
            message = _("Consent recorded for players: %(count)s") % {"count": count}
            messages.success(request, message)
            return redirect(request.get_full_path())
    cause = request.GET.get("cause", "")
    if cause not in CAUSES:
        cause = "young"
    counts = count_masked_by_cause(actor)
    players = masked_players(actor).filter(CAUSES[cause]).select_related("home").order_by("id")
    context = {
        "form": form,
        "total": sum(counts.values()),
        "causes": [
            {"key": key, "label": label, "count": counts[key]}
            for key, label in CAUSE_LABELS.items()
        ],
        "chosen_cause": cause,
        "page": Paginator(players, PLAYERS_PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "register/consent.html", context)
