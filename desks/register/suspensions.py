"""The pages that suspend a player, amend or lift a suspension, and annul games (rules G22)."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.forms import date_field
from desks.officer.corrections.forms import ReasonForm, handle_correction_form
from desks.officer.decision_forms import LONGEST_REASON
from desks.officer.lookups import get_player
from desks.refusals import refusal_shown_on
from players.models import Player
from publication.corrections.requests import Annul, Suspend
from publication.suspending import ReachesIssuedLists, summary_of, suspend, suspensions_of

TEMPLATE = "register/suspend.html"


class SpanForm(ReasonForm):
    first_day = date_field(_("First day"))
    last_day = date_field(_("Last day"))


class SuspensionForm(SpanForm):
    lifted_on = date_field(
        _("Lifted from"),
        help_text=_("The first day on which it no longer holds. Its own first day voids it."),
        required=False,
    )
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It is never public. The player's family can read it."),
        max_length=LONGEST_REASON,
    )

    def build_request(self, number: str, pk: int | None) -> Suspend:
        return Suspend(
            player=number,
            first_day=self.cleaned_data["first_day"],
            last_day=self.cleaned_data["last_day"],
            lifted_on=self.cleaned_data["lifted_on"],
            suspension=pk,
        )


@officer_page
def suspend_page(
    request: HttpRequest, actor: Actor, number: str, pk: int | None = None
) -> HttpResponse:
    """Saves a suspension at once or, if it changes an issued list, starts its preview."""
    player = get_player(actor, number)
    form = SuspensionForm(request.POST or None, initial=_days_of(player, pk))
    context = {"player": player, "is_new": pk is None}
    if form.is_valid():
        asked = form.build_request(number, pk)
        with refusal_shown_on(form):
            try:
                suspend(actor, asked, form.cleaned_data["reason"])
            except ReachesIssuedLists:
                return handle_correction_form(
                    request,
                    actor,
                    form=form,
                    build_correction=lambda: asked,
                    template=TEMPLATE,
                    context=context,
                )
            messages.success(request, str(summary_of(asked)))
            return redirect("register:player", number)
    return render(request, TEMPLATE, context | {"form": form})


def _days_of(player: Player, pk: int | None) -> dict[str, object]:
    if pk is None:
        return {}
    for suspension in suspensions_of(player):
        if suspension.pk == pk:
            return {day: getattr(suspension, day) for day in ("first_day", "last_day", "lifted_on")}
    raise Http404


@officer_page
def annul_page(request: HttpRequest, actor: Actor, number: str) -> HttpResponse:
    player = get_player(actor, number)
    form = SpanForm(request.POST or None)
    return handle_correction_form(
        request,
        actor,
        form=form,
        build_correction=lambda: Annul(
            player=number,
            first_day=form.cleaned_data["first_day"],
            last_day=form.cleaned_data["last_day"],
        ),
        template="register/annul.html",
        context={"player": player},
    )
