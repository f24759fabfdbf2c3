"""The form that chooses an annual report."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Min
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.models import Authority
from accounts.places.authorities import find_authority
from common.findings import Refusal
from rating_engine import RULEBOOKS
from ratings.models import RatingList
from tournaments.models import Section


class AnnualReportForm(forms.Form):
    """Whatever the address leaves out is the latest rated event's system or year, or `top`."""

    system = forms.ChoiceField(label=gettext_lazy("Rating system"))
    year = forms.TypedChoiceField(label=gettext_lazy("Report for"), coerce=int)
    authority = forms.CharField(label=gettext_lazy("Region"), required=False, max_length=200)

    def __init__(self, query: QueryDict, systems: Iterable[str], top: str = "") -> None:
        titles = {system: gettext(RULEBOOKS[system].title) for system in systems}
        rated = Section.objects.filter(state=Section.State.APPROVED, system__in=titles)
        latest = rated.only("system", "end").order_by("-end").first()
        this_year = timezone.localdate().year
        defaults: dict[str, Any] = {
            "system": latest.system if latest else next(iter(titles), ""),
            "year": min(latest.end.year, this_year) if latest and latest.end else this_year,
        }
        super().__init__(defaults | query.dict())
        self.top = top

        # Only the years that have something to count, since each one is a job.
        first_days = [
            rated.aggregate(day=Min("end"))["day"],
            RatingList.objects.aggregate(day=Min("date"))["day"],
        ]
        first_year = min([this_year, *(day.year for day in first_days if day)])
        years = range(this_year, first_year - 1, -1)
        self.fields["system"].choices = titles.items()  # type: ignore[attr-defined]
        self.fields["year"].choices = [(year, year) for year in years]  # type: ignore[attr-defined]
        self.fields["authority"].widget.attrs["placeholder"] = top or "广东/深圳"

    def clean_authority(self) -> Authority:
        """Gives one message for every refusal, so that nobody learns which schools are known."""
        unknown = forms.ValidationError(gettext("There is no report for that region."))
        try:
            authority = find_authority(self.cleaned_data["authority"] or self.top)
        except Refusal:
            raise unknown from None
        if not self.may_see(authority):
            raise unknown
        return authority

    def may_see(self, authority: Authority) -> bool:
        return authority.path == authority.public_path
