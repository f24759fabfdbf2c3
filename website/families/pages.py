"""The family's pages: the player's ratings, consent, requests and the link itself."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.http.addresses import site_address
from common.http.rate_limits import seconds_to_wait
from families.access import Family, open_link, working_links
from families.consent import declarations_for, declare_consent
from families.links import new_code, renew_link, renewed_secret
from families.requests import send_familys_request
from players.privacy.public import is_masked, named_player, public_name
from website.families.forms import FamilyRequestForm, GuardianConsentForm
from website.families.gate import (
    family_page,
    private_page,
    render_for,
    secret_of,
    unknown_address,
)
from website.players.views import player_context

REQUESTS_AN_HOUR = 100


@family_page
def ratings(request: HttpRequest, family: Family) -> HttpResponse:
    context = player_context(named_player(family.player))
    return render_for(request, family, "ratings", **context, **_public_view(family))


@family_page
def consent(request: HttpRequest, family: Family) -> HttpResponse:
    form = GuardianConsentForm(request.POST or None, initial={"language": get_language()})
    if form.is_valid():
        declare_consent(family, **form.cleaned_data)
        return redirect(f"{request.path}?saved")
    declarations = declarations_for(family.player)
    return render_for(
        request, family, "consent", form=form, declarations=declarations, **_public_view(family)
    )


def _public_view(family: Family) -> dict[str, object]:
    return {"masked": is_masked(family.player), "public_name": public_name(family.player)}


@family_page
def requests(request: HttpRequest, family: Family) -> HttpResponse:
    """Sends a request to the officer, and shows the answers to those sent through this link."""
    form = FamilyRequestForm(request.POST or None)
    if form.is_valid():
        if not seconds_to_wait(request, "family-request", REQUESTS_AN_HOUR, per_seconds=3600):
            send_familys_request(family, **form.cleaned_data)
            return redirect(f"{request.path}?saved")
        form.add_error(None, _("Too many requests have come from your network. Try again later."))
    sent = family.link.requests.order_by("-pk")
    return render_for(request, family, "requests", form=form, sent=sent)


@family_page
def link(request: HttpRequest, family: Family) -> HttpResponse:
    """Shows who has made the links to this page."""
    return render_for(
        request,
        family,
        "link",
        own_link=family.link,
        links=[each.link for each in working_links([family.player])],
        address=site_address(request) + reverse("family:ratings", args=[secret_of(request)]),
        nonce=new_code(),
    )


@private_page
@require_POST
def renew(request: HttpRequest, secret: str) -> HttpResponseBase:
    """Changes the link's address. A double click finds it changed, and is led there too."""
    new_secret = renewed_secret(secret, request.POST.get("nonce", ""))
    family = open_link(secret)
    if family and request.POST.get("nonce"):
        renew_link(family, new_secret)
    elif not open_link(new_secret):
        return unknown_address(request)
    return redirect(reverse("family:link", args=[new_secret]) + "?saved")
