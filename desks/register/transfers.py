"""The page on which an officer starts a transfer, and answers those that others started."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.access import officer_page
from accounts.actors import Actor
from accounts.models import Authority
from accounts.places.authorities import find_authority
from common.forms import ParsedField, refusal_as_invalid
from desks.officer.decision_forms import LONGEST_REASON
from desks.refusals import refusal_as_message, refusal_shown_on
from players.facts.cells import parse_number
from players.models import Transfer
from players.privacy.disclosure import seen_by
from publication import transfers

PAGE_SIZE = 50


class TransferForm(forms.Form):
    number = ParsedField(_("Number in the register"), parse_number, required=True)
    new_home = forms.CharField(
        label=_("New home"), help_text=_("Such as 广东/深圳."), max_length=200
    )
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("The officers on both sides and the family see it. It is never public."),
        max_length=LONGEST_REASON,
    )

    def clean_new_home(self) -> Authority:
        with refusal_as_invalid():
            return find_authority(self.cleaned_data["new_home"])


@officer_page
def transfers_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    """Lists the authority's transfers, the open ones first, and starts a new one."""
    form = TransferForm(request.POST or None, initial={"number": request.GET.get("number")})
    if form.is_valid():
        with refusal_shown_on(form):
            transfer = transfers.start_transfer(actor, **form.cleaned_data)
            messages.success(request, transfer.get_state_display())
            return redirect("register:transfers")
    is_closed = Case(When(state__in=Transfer.OPEN_STATES, then=False), default=True)
    in_order = transfers.transfers_of(actor).order_by(is_closed, "-pk")
    page = Paginator(in_order, PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [
        {
            "transfer": transfer,
            "name": seen_by(actor, transfer.player).name,
            "old_home": _path_seen_by(actor, transfer.old_home),
            "new_home": _path_seen_by(actor, transfer.new_home),
            "is_open": transfer.state in Transfer.OPEN_STATES,
            "may_answer": transfers.may_answer(actor, transfer),
        }
        for transfer in page
    ]
    return render(request, "register/transfers.html", {"form": form, "page": page, "rows": rows})


def _path_seen_by(actor: Actor, home: Authority) -> str:
    """Leaves out another authority's unit, which may be the child's school."""
    return home.path if actor.covers(home.path) else home.public_path


@officer_page
@require_POST
def answer_transfer(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        if "agree" in request.POST:
            transfers.agree_to_transfer(actor, pk)
            messages.success(request, Transfer.State.DONE.label)
        else:
            transfers.stop_transfer(actor, pk)
            messages.success(request, _("The player stays where they are."))
    return redirect("register:transfers")
