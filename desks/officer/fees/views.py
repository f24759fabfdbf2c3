"""The ledger, one tournament's account, and one entry with its receipt."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import officer_page
from accounts.actors import Actor
from desks.downloads import workbook_reply
from desks.officer.fees.forms import FeeWaiverForm, LedgerFilter, PaymentForm, ReversalForm
from desks.officer.fees.workbook import ledger_sheets
from desks.refusals import refusal_shown_on
from tournaments.access import sections_for
from tournaments.ledger.accounts import (
    FeeAccount,
    account_of,
    fee_accounts,
    ledger_sections,
    totals_by_organiser,
    totals_of,
)
from tournaments.ledger.capitals import in_capitals
from tournaments.ledger.recording import record_entry, reverse_entry
from tournaments.models import FeePayment
from tournaments.powers import obstacle_to_recording_fee

PAGE_SIZE = 50


@officer_page
def ledger_page(request: HttpRequest, actor: Actor) -> HttpResponse:
    form = LedgerFilter(request.GET)
    accounts = _filtered(actor, form.cleaned_data) if form.is_valid() else []
    if request.GET.get("format") == "xlsx" and form.is_valid():
        return workbook_reply(ledger_sheets(accounts), _("Fee ledger"))
    by_organiser = request.GET.get("by") == "organiser"
    rows: list[Any] = totals_by_organiser(accounts) if by_organiser else accounts
    context = {
        "form": form,
        "totals": totals_of(accounts),
        "by_organiser": by_organiser,
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "officer/fees/ledger.html", context)


@officer_page
def fee_account_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows the account of the section's tournament, and records a payment or a waiver."""
    section = get_object_or_404(sections_for(actor), pk=pk)
    account = account_of(section)
    if account is None:
        raise Http404
    outstanding = account.balance.outstanding
    usual = {"amount": outstanding, "paid_on": timezone.localdate(), "payer": account.organiser}
    payment_form = PaymentForm(initial=usual)
    waiver_form = FeeWaiverForm(initial=usual)
    form = None
    if request.method == "POST":
        is_waiver = "waive" in request.POST
        if is_waiver:
            waiver_form = FeeWaiverForm(request.POST)
        else:
            payment_form = PaymentForm(request.POST)
        form = waiver_form if is_waiver else payment_form
        if form.is_valid():
            entry = FeePayment(is_waiver=is_waiver, **form.cleaned_data)
            with refusal_shown_on(form):
                record_entry(actor, section, entry, seen=request.POST.get("outstanding"))
                messages.success(request, _("The entry is recorded."))
                return redirect("officer:fee_account", pk)
    context = {
        "account": account,
        "form": form,
        "payment_form": payment_form,
        "waiver_form": waiver_form,
        "obstacle": obstacle_to_recording_fee(actor, section.system),
    }
    return render(request, "officer/fees/account.html", context)


@officer_page
def entry_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    """Shows an entry, and reverses it."""
    entry = _entry_or_404(actor, pk)
    form = ReversalForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_shown_on(form):
            reverse_entry(actor, entry, form.cleaned_data["reason"])
            messages.success(request, _("The entry is reversed."))
            return redirect("officer:fee_account", entry.section_id)
    context = {
        "entry": entry,
        "form": form,
        "obstacle": obstacle_to_recording_fee(actor, entry.section.system),
    }
    return render(request, "officer/fees/entry.html", context)


@officer_page
def receipt_page(request: HttpRequest, actor: Actor, pk: int) -> HttpResponse:
    entry = _entry_or_404(actor, pk)
    if entry.amount is None or not entry.has_receipt:
        raise Http404
    context = {"entry": entry, "event": entry.section, "capitals": in_capitals(entry.amount)}
    return render(request, "officer/fees/receipt.html", context)


def _filtered(actor: Actor, asked: dict[str, Any]) -> list[FeeAccount]:
    """Returns the accounts that fit. A tournament's date is its last day, so it is in one year."""
    sections = ledger_sections(actor)
    if asked["since"]:
        sections = sections.filter(end__gte=asked["since"])
    accounts = fee_accounts(sections)
    if asked["since"]:
        accounts = [each for each in accounts if each.end >= asked["since"]]
    if asked["until"]:
        accounts = [each for each in accounts if each.end <= asked["until"]]
    if asked["organiser"]:
        accounts = [each for each in accounts if each.organiser == asked["organiser"]]
    if asked["show"] == "owing":
        accounts = [each for each in accounts if each.is_owing]
    elif asked["show"] == "overpaid":
        accounts = [each for each in accounts if each.balance.overpaid]
    sought = asked["q"].casefold()
    return [each for each in accounts if sought in f"{each.name}\n{each.organiser}".casefold()]


def _entry_or_404(actor: Actor, pk: int) -> FeePayment:
    entries = FeePayment.objects.filter(section__in=sections_for(actor))
    related = entries.select_related("section__tournament", "recorded_by", "reversal")
    return get_object_or_404(related, pk=pk)
