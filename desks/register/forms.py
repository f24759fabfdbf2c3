"""The forms of the register's pages."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.forms import ParsedField
from common.spreadsheets.cells import parse_birth, to_half_width
from desks.forms import clean_own_authority, date_field, validate_own_players
from players.facts import cells
from players.facts.periods import RegistrationPeriod
from players.models import Player

_NO_CHOICE = ("", "—")


def _parse_reason(cell: str) -> str:
    cells.refuse_identity_card(cell)
    return cell


class PlayerRecordForm(forms.Form):
    """A player's facts. Its fields are named as `edit_player` takes them."""

    name = ParsedField(_("Name"), cells.parse_name, required=True)
    sex = forms.ChoiceField(label=_("Sex"), choices=[_NO_CHOICE, *Player.Sex.choices])
    birth = ParsedField(
        _("Birth date or year"),
        parse_birth,
        help_text=_("Such as 2014-03-07 or 2014. Only the year is public."),
    )
    home_id = ParsedField(
        _("Region"), str, help_text=_("Such as 广东/深圳. Blank is your own authority.")
    )
    title = forms.ChoiceField(
        label=_("Title"),
        required=False,
        choices=[_NO_CHOICE, *((title, title) for title in cells.ALL_TITLES)],
    )
    consent = forms.ChoiceField(label=_("Consent"), required=False, choices=Player.Consent.choices)
    fide_id = ParsedField(_("FIDE ID"), cells.parse_outside_id)
    fmjd_id = ParsedField(_("FMJD ID"), cells.parse_outside_id)
    fmjd_100 = ParsedField(_("FMJD rating, 100 squares"), cells.parse_rating, blank=None)
    fmjd_64 = ParsedField(_("FMJD rating, 64 squares"), cells.parse_rating, blank=None)
    national_rating = ParsedField(_("National rating"), cells.parse_rating, blank=None)

    def __init__(self, actor: Actor, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.actor = actor

    def clean_home_id(self) -> int:
        path = self.cleaned_data["home_id"] or self.actor.authority_path
        return clean_own_authority(self.actor, path).pk


class NewPlayerForm(PlayerRecordForm):
    number = ParsedField(
        _("Number"), cells.parse_number, help_text=_("Leave it blank to have one assigned.")
    )


class EditPlayerForm(PlayerRecordForm):
    reason = ParsedField(_("Reason"), _parse_reason, max_length=500)
    # A form left open must not undo what was recorded since, such as a refusal of consent.
    version = forms.IntegerField(widget=forms.HiddenInput)

    @classmethod
    def for_player(cls, actor: Actor, player: Player, data: Any = None) -> "EditPlayerForm":
        initial = {fact: getattr(player, fact) for fact in PlayerRecordForm.base_fields}
        initial["home_id"] = player.home.path
        initial["version"] = player.changes.count()
        return cls(actor, data, initial=initial)

    def facts(self) -> dict[str, Any]:
        return {fact: self.cleaned_data[fact] for fact in PlayerRecordForm.base_fields}

    def clean_version(self) -> int:
        if self.cleaned_data["version"] != self.initial["version"]:
            raise forms.ValidationError(
                _("Someone changed this record while you were editing it. Open it again.")
            )
        return self.cleaned_data["version"]


class PeriodForm(forms.Form):
    first = date_field(_("Registered from"), required=False)
    last = date_field(_("Registered until"), required=False)

    def period(self) -> RegistrationPeriod:
        first = self.cleaned_data["first"]
        last = self.cleaned_data["last"]
        return RegistrationPeriod(
            first=first.isoformat() if first else None, last=last.isoformat() if last else None
        )


class PlayerClubForm(forms.Form):
    club = forms.CharField(
        label=_("School or club from today"),
        help_text=_("A player's school or club is never public."),
    )


class NumbersForm(forms.Form):
    """Some of an officer's own players, pasted by number or ticked in a table."""

    numbers = forms.CharField(
        label=_("Numbers"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Paste a column of numbers, or tick players in the table below."),
    )

    def __init__(self, actor: Actor, data: QueryDict | None) -> None:
        super().__init__(data)
        self.actor = actor
        self.ticked = data.getlist("ticked") if data else []

    def clean_numbers(self) -> list[str]:
        """Returns the pasted numbers and those ticked in the page's table."""
        pasted = re.split(r"[\n\t,;、]", to_half_width(self.cleaned_data["numbers"]))
        numbers = [number.strip() for number in pasted if number.strip()]
        numbers += self.ticked
        if not numbers:
            raise forms.ValidationError(_("Give at least one number."))
        validate_own_players(self.actor, numbers)
        return numbers


class ConsentForm(NumbersForm):
    consent = forms.ChoiceField(
        label=_("Consent"), required=False, choices=Player.Consent.choices, initial="yes"
    )
    reason = ParsedField(
        _("Evidence"),
        _parse_reason,
        max_length=500,
        help_text=_("Such as where the signed forms are filed."),
    )
