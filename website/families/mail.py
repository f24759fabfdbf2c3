"""The page on which a family asks for mail, and the two that a message links to."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from common.findings import Refusal
from common.http.addresses import site_address
from families.access import Family
from families.mail.subscriptions import confirm_address, stop_mail, subscribe
from families.models import Subscription
from website.families.forms import SubscriptionForm
from website.families.gate import family_page, private_page, render_for, unknown_address


@family_page
def choose_mail(request: HttpRequest, family: Family) -> HttpResponse:
    if not settings.HAS_MAIL_SERVER:
        raise Http404
    if "stop" in request.POST:
        stop_mail(family.link)
        return redirect(f"{request.path}?saved")
    current = Subscription.objects.filter(link=family.link).first()
    initial = {
        "email": current.email if current else "",
        "topics": current.topics if current else Subscription.Topic.values,
    }
    form = SubscriptionForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            subscribe(family.link, site=site_address(request), **form.cleaned_data)
            return redirect(f"{request.path}?saved")
        except Refusal as refusal:
            form.add_error("email", str(refusal))
    return render_for(request, family, "mail", form=form, subscription=current)


@private_page
def confirm(request: HttpRequest, code: str) -> HttpResponseBase:
    """Confirms on a POST only, since mail servers open the links in a message to scan them."""
    subscription = Subscription.objects.filter(code=code).first()
    if subscription is None:
        return unknown_address(request)
    if request.method == "POST":
        confirm_address(subscription)
        return redirect(request.path)
    return render(request, "families/confirm_mail.html", {"subscription": subscription})


@private_page
def stop(request: HttpRequest, code: str) -> HttpResponse:
    """Stops on a POST, which a mail program sends (RFC 8058) and the page sends by itself."""
    subscription = Subscription.objects.filter(code=code).first()
    if subscription and request.method == "POST":
        stop_mail(subscription.link)
        subscription = None
    return render(request, "families/stop_mail.html", {"is_stopped": subscription is None})
