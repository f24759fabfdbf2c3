"""The limits of an event, as the desk's page and the public one ask for them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.systems import system_title
from players.facts.age_groups import USUAL_AGE_GROUPS
from publication.entry_checks.verdicts import CheckedLine, Eligibility, EntryChecker, EntryLimits


class EntryLimitsForm(forms.Form):
    system = forms.ChoiceField(label=_("Rating system"))
    day = forms.DateField(
        label=_("First day"),
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    age_group = forms.ChoiceField(
        label=_("Age group"),
        required=False,
        choices=[("", "—"), *((group, group) for group in USUAL_AGE_GROUPS)],
    )
    lowest = forms.IntegerField(label=_("Lowest rating allowed"), required=False, min_value=1)
    highest = forms.IntegerField(label=_("Highest rating allowed"), required=False, min_value=1)
    entries = forms.CharField(label=_("Entry list"), widget=forms.Textarea({"rows": 6}))

    def __init__(self, request: HttpRequest, systems: Iterable[str], entries_help: str) -> None:
        super().__init__(request.POST or None, initial=request.GET.dict(), label_suffix="")
        choices = [(system, system_title(system)) for system in systems]
        self.fields["system"].choices = choices  # type: ignore[attr-defined]
        self.fields["entries"].help_text = entries_help

    def clean_highest(self) -> int | None:
        highest = self.cleaned_data["highest"]
        if highest and highest < (self.cleaned_data.get("lowest") or 0):
            raise forms.ValidationError(_("The highest rating is below the lowest."))
        return highest

    def limits(self) -> EntryLimits:
        return EntryLimits(**{name: self.cleaned_data[name] for name in EntryLimits._fields})


def outcome_context(checker: EntryChecker, lines: list[CheckedLine]) -> dict[str, Any]:
    """Returns what `partials/entry_check.html` shows: the lines by verdict, the barred first.

    A line that repeats a player is set apart, with the first line that gave them.
    """
    first_lines: dict[int | str, CheckedLine] = {}
    repeats = []
    for line in lines:
        first = first_lines.setdefault(line.who, line)
        if first is not line:
            repeats.append((line, first))
    groups = {
        eligibility.value: [
            line for line in first_lines.values() if line.eligibility == eligibility
        ]
        for eligibility in Eligibility
    }
    return {"checker": checker, "groups": groups, "repeats": repeats}
