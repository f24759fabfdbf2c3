"""The page on which an officer confirms the erasure of a player."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.jobs.starting import start_job
from common.findings import text
from desks.jobs import follow, job_for_page, office_stamp, progress_page
from desks.refusals import refusal_shown_on
from desks.register.records import get_own_player
from families.erasure.erasing import check_reason, erase_player, preview_erasure


class ErasureForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        max_length=500,
        help_text=_("It stays in the audit log. Name nobody in it."),
    )
    number = forms.CharField(
        label=_("Type the player's number to confirm"),
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, expected: str, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.expected = expected

    def clean_number(self) -> str:
        if self.cleaned_data["number"] != self.expected:
            raise forms.ValidationError(_("That is not this player's number."))
        return self.expected


@officer_page
def confirm_erasure(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    player = get_own_player(actor, number)
    if player.merged_into:
        return redirect("family_desk:erase", player.merged_into.number)
    record_page = reverse("register:player", args=[number])
    if player.erased_on:
        return redirect(record_page)
    form = ErasureForm(number, request)
    if form.is_valid():
        reason = form.cleaned_data["reason"]
        with refusal_shown_on(form):
            check_reason(reason)
            title = text("Erasing %(id)s", id=number)
            job = start_job(
                actor,
                erase_player,
                number,
                reason,
                title=title,
                then=record_page,
                back=request.path,
            )
            return follow(request, job)
    title = text("Finding what the office holds on %(id)s", id=number)
    job = job_for_page(
        request, actor, preview_erasure, number, office_stamp(), title=title, back=record_page
    )
    if not job.is_done and not form.errors:
        return progress_page(job)
    context = {"player": player, "form": form, "preview": job.result()}
    return render(request, "families/desk/erase.html", context)
