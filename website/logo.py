"""The office's logo. The seal has no address."""

from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import StoredIdentity


def logo(request: HttpRequest, digest: str) -> HttpResponse:
    """Sends the logo. A new one has a new address, so browsers may keep it."""
    stored = StoredIdentity.objects.filter(logo_digest=digest)
    picture = stored.values_list("logo", flat=True).first()
    if not picture:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(bytes(picture), content_type="image/png", headers=headers)
