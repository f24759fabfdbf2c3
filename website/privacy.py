"""The page of the privacy notice."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from families.privacy_notice import notice_in
from website.caching import public_page


@public_page
def privacy_notice(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "site/privacy.html",
        {"notice": notice_in(get_language() or settings.LANGUAGE_CODE)},
    )
