"""The ledger's filter, and the forms for its entries."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms import DateRangeForm
from desks.forms import date_field


def _amount_field() -> forms.DecimalField:
    return forms.DecimalField(label=_("Amount (yuan)"), max_digits=12, decimal_places=2)


class LedgerFilter(DateRangeForm):
    field_order = ["q", "show"]

    q = forms.CharField(
        label=_("Tournament or organiser"), required=False, widget=forms.SearchInput
    )
    show = forms.ChoiceField(
        label=_("Status"),
        required=False,
        choices=[("", _("All")), ("owing", _("Fee unpaid")), ("overpaid", _("Overpaid"))],
    )
    organiser = forms.CharField(required=False, widget=forms.HiddenInput)  # The exact name.


class PaymentForm(forms.Form):
    amount = _amount_field()
    paid_on = date_field(_("Date of payment"))
    payer = forms.CharField(label=_("Payer"), max_length=200)
    reference = forms.CharField(label=_("Payment reference"), max_length=200, required=False)


class FeeWaiverForm(forms.Form):
    prefix = "waiver"

    amount = _amount_field()
    reason = forms.CharField(label=_("Reason"), max_length=500)


class ReversalForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500)
