"""The page on which an opening list is re-dated, replaced or discarded."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from common.findings import Text, text
from desks.forms import date_field
from desks.jobs import blink_or_refuse, lead_on
from desks.officer.lookups import get_rulebook
from desks.refusals import refusal_shown_on
from publication.opening_list import discard_opening_list, redate_opening_list
from ratings.models import Approval
from ratings.storage.lists import find_revision


class DiscardOpeningForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(label=_("Reason"), max_length=2000)


class RedateOpeningForm(DiscardOpeningForm):
    field_order = ["day"]
    day = date_field(_("The list's date"))


@officer_page
def opening_list_page(request: HttpRequest, actor: Actor, system: str) -> HttpResponse:
    rulebook = get_rulebook(actor, system)
    revision = find_revision(system)
    if revision is None or not revision.rating_list.is_opening:
        messages.info(request, _("This system has no opening list that can still be changed."))
        return redirect("officer:system", system)

    initial = {"seen": revision.pk, "day": revision.rating_list.date}
    redate = RedateOpeningForm(request.POST if "redate" in request.POST else None, initial=initial)
    discard = DiscardOpeningForm(
        request.POST if "discard" in request.POST else None, initial=initial, auto_id="discard_%s"
    )
    for form, work in ((redate, _redate), (discard, _discard)):
        if form.is_valid():
            with refusal_shown_on(form):
                job = start_job(
                    actor,
                    work,
                    system,
                    form.cleaned_data,
                    title=text("Changing the opening list"),
                    then=reverse("officer:system", args=[system]),
                    back=request.path,
                )
                return lead_on(request, blink_or_refuse(job))
    for form in (redate, discard):
        # The page now shows the list as it is, so a second try is made on that one.
        form.data = {**request.POST.dict(), "seen": revision.pk}
    context = {
        "system": system,
        "rulebook": rulebook,
        "revision": revision,
        "pending": Approval.objects.filter(system=system).count(),
        "redate": redate,
        "discard": discard,
    }
    return render(request, "officer/lists/opening_list.html", context)


def _redate(actor: Actor, system: str, answers: dict[str, Any]) -> Text:
    redate_opening_list(actor, system, **answers)
    return text("The opening list has its new date.")


def _discard(actor: Actor, system: str, answers: dict[str, Any]) -> Text:
    discard_opening_list(actor, system, **answers)
    return text("The opening list is discarded.")
