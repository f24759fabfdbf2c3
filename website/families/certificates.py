"""A certificate that bears the player's name, whatever the public sees."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from common.http.addresses import site_address
from families.access import Family
from families.certificates import certificate_code
from families.models import NamedCertificate
from players.privacy.public import named_player
from website.families.gate import family_page, private_page, unknown_address
from website.lists.addresses import archive_or_404, list_or_404
from website.players.certificates import certificate_context, first_rated
from website.players.views import player_or_404


@family_page
def open_certificate(request: HttpRequest, family: Family, system: str, day: str) -> HttpResponse:
    """Leads to the certificate's check address.

    A browser prints and shares the address of the page, which must not be the family's link.
    """
    latest = list_or_404(archive_or_404(system), day)
    first_rated(named_player(family.player), [latest])
    code = certificate_code(family.player.pk, system, latest.date, latest.revision.number)
    return redirect("family:check", code)


@private_page
def check_certificate(request: HttpRequest, code: str) -> HttpResponseBase:
    """Shows the certificate to whoever holds its address, and says if it has been revised."""
    certificate = NamedCertificate.objects.select_related("player").filter(code=code).first()
    if certificate is None:
        return unknown_address(request)
    context = certificate_context(
        request,
        kept=player_or_404(certificate.player.number),
        number=certificate.player.number,
        archive=archive_or_404(certificate.system),
        day=certificate.date.isoformat(),
        asked_revision=str(certificate.revision),
    )
    context["player"] = named_player(certificate.player)
    context["address"] = site_address(request) + request.path
    return render(request, "families/certificate.html", context)
