"""The forms that change an authority."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.places.levels import levels_below
from accounts.places.regions import LONGEST_NAME


class AuthorityEditForm(forms.Form):
    name = forms.CharField(label=_("Name of the authority"), max_length=LONGEST_NAME)
    level = forms.ChoiceField(
        label=_("Level of the authority"),
        widget=forms.RadioSelect,
        help_text=_(
            "A school, club or employer is a unit, and stays private. At any other level the name "
            "is public, also on the pages of the children who belong to it."
        ),
    )

    def __init__(self, authority: Authority, parent: Authority, data: QueryDict | None) -> None:
        super().__init__(data, initial={"name": authority.name, "level": authority.level})
        choices = [(level, Authority.Level(level).label) for level in levels_below(parent)]
        self.fields["level"].choices = choices  # type: ignore[attr-defined]


class AuthorityMergeForm(forms.Form):
    into = forms.CharField(
        label=_("Merge into"), max_length=200, help_text=_("Such as 广东/深圳/南山.")
    )
