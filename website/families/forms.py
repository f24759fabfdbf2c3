"""The forms of a family, and of a visitor who has no link yet."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import Authority
from accounts.places.authorities import AuthorityTree
from accounts.places.regions import PROVINCES, display_path
from common.findings import Refusal
from common.forms import ParsedField
from common.spreadsheets.cells import parse_birth
from families.consent import WORDINGS
from families.models import FamilyRequest, Subscription
from players.facts import cells
from players.models import Player

Kind = FamilyRequest.Kind
NO_CHOICE = ("", "—")


def _free_text(typed: str) -> str:
    cells.refuse_identity_card(typed)
    return typed


def _guardian_field() -> ParsedField:
    return ParsedField(_("Your full name"), _free_text, required=True, max_length=100)


def _contact_field() -> ParsedField:
    return ParsedField(
        _("Phone, WeChat or e-mail"),
        _free_text,
        required=True,
        max_length=100,
        help_text=_("Only rating officers see it."),
    )


def _message_field(label: Any) -> ParsedField:
    widget = forms.Textarea({"rows": 4})
    return ParsedField(label, _free_text, max_length=2000, widget=widget)


class GuardianConsentForm(forms.Form):
    consent = forms.ChoiceField(
        label=_("Your choice"), choices=lambda: WORDINGS.items(), widget=forms.RadioSelect
    )
    guardian = _guardian_field()
    language = forms.ChoiceField(choices=settings.LANGUAGES, widget=forms.HiddenInput)


class FamilyRequestForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What do you ask for?"),
        choices=[
            (Kind.CORRECTION, _("Correct something in the record")),
            (
                Kind.ERASURE,
                _(
                    "Erase the player's personal details for good. The games and ratings stay "
                    "under a bare number, and this link stops working."
                ),
            ),
        ],
        widget=forms.RadioSelect,
    )
    message = _message_field(_("For a correction: what is wrong, and what is right?"))
    guardian = _guardian_field()
    contact = _contact_field()

    def clean(self) -> None:
        is_correction = self.cleaned_data.get("kind") == Kind.CORRECTION
        if is_correction and self.cleaned_data.get("message") == "":
            self.add_error("message", _("Say what should be corrected."))


class SubscriptionForm(forms.Form):
    email = forms.EmailField(label=_("Your e-mail address"), max_length=254)
    topics = forms.MultipleChoiceField(
        label=_("Write to me when"),
        choices=Subscription.Topic.choices,
        widget=forms.CheckboxSelectMultiple,
    )


def _provinces() -> list[tuple[str, str]]:
    return [NO_CHOICE, *((path, display_path(path)) for path in PROVINCES)]


class NumberApplicationForm(forms.Form):
    """What a visitor says of a player. Checking it never reads the register."""

    name = ParsedField(_("The player's full name"), cells.parse_name, required=True)
    sex = forms.ChoiceField(label=_("Sex"), choices=[NO_CHOICE, *Player.Sex.choices])
    birth = ParsedField(
        _("Birth date"), parse_birth, required=True, help_text=_("Such as 2014-03-07.")
    )
    province = forms.ChoiceField(label=_("Province where the player lives"), choices=_provinces)
    place = ParsedField(
        _("City and district (optional)"),
        _free_text,
        max_length=100,
        help_text=_("Such as 深圳/南山. It decides which officer reads this."),
    )
    club = ParsedField(_("School or club (optional)"), cells.parse_club, max_length=100)
    guardian = _guardian_field()
    contact = _contact_field()
    message = _message_field(_("Anything else, such as an event played in (optional)"))

    def clean(self) -> None:
        """Puts the nearest authority that the office knows in place of the two typed fields."""
        province = self.cleaned_data.pop("province", "")
        place = self.cleaned_data.pop("place", "")
        self.cleaned_data["authority"] = _nearest_authority(province, place)


def _nearest_authority(province: str, place: str) -> Authority:
    authorities = AuthorityTree()
    try:
        return authorities.look_up(f"{province}/{place}").nearest
    except Refusal:  # It would name the places that fit, and a school's name is private.
        return authorities.look_up(province).nearest


class LinkRequestForm(NumberApplicationForm):
    number = ParsedField(_("The player's number, if you know it"), cells.parse_number)

    field_order = ["name", "number"]
