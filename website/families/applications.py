"""A visitor applies for a number or asks for a link. The reply is the same whoever is meant."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from common.http.rate_limits import seconds_to_wait
from families.models import FamilyRequest
from families.requests import send_visitors_request
from website.caching import public_page
from website.families.forms import LinkRequestForm, NumberApplicationForm

APPLICATIONS_AN_HOUR = 100  # A class may apply together, from one address.


@public_page
def introduction(request: HttpRequest) -> HttpResponse:
    return render(request, "families/introduction.html")


@never_cache
@csrf_exempt  # It acts in nobody's name, and must work in a browser that drops cookies.
def apply(request: HttpRequest, kind: str) -> HttpResponse:
    is_for_link = kind == FamilyRequest.Kind.LINK
    form_class = LinkRequestForm if is_for_link else NumberApplicationForm
    form = form_class(request.POST or None, initial={"number": request.GET.get("number")})
    status = 200
    if form.is_valid():
        if not seconds_to_wait(request, "application", APPLICATIONS_AN_HOUR, per_seconds=3600):
            send_visitors_request(kind, **form.cleaned_data)
            return redirect("families:sent")
        form.add_error(None, _("Too many requests have come from your network. Try again later."))
        status = 429
    context = {"form": form, "is_for_link": is_for_link}
    return render(request, "families/apply.html", context, status=status)


@public_page
def sent(request: HttpRequest) -> HttpResponse:
    return render(request, "families/sent.html")
