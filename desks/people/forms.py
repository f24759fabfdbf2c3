"""The forms of the pages about people."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.invitations import NewAccount
from accounts.models import Authority, Permission, User
from accounts.people import Grant
from accounts.places.authorities import LONGEST_NAME
from common.forms import ParsedField
from desks.forms import clean_own_authority, date_field, system_choices
from players.clubs.members import own_clubs
from players.facts.cells import parse_club
from tournaments.access import systems_of

STAFF_ROLES = [(role.value, role.label) for role in (User.Role.ARBITER, User.Role.OFFICER)]


class OwnAuthorityForm(forms.Form):
    """Asks for the officer's own authority, or one below it."""

    authority = forms.CharField(
        label=_("Authority"),
        required=False,
        widget=forms.TextInput({"list": "authorities"}),
        help_text=_("Such as 广东/深圳. Blank is the national office."),
    )

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.actor = actor
        authorities = Authority.objects.filter(actor.covering("path")).order_by("path")
        self.suggested_paths = authorities.values_list("path", flat=True)

    def clean_authority(self) -> Authority:
        return clean_own_authority(self.actor, self.cleaned_data["authority"])


class CoachGrantForm(OwnAuthorityForm):
    club = ParsedField(
        _("School or club"),
        parse_club,
        required=True,
        widget=forms.TextInput({"list": "clubs", "autocomplete": "off"}),
        help_text=_("Coaches of the same school or club, in the same authority, share one roster."),
    )

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(actor, *args, **kwargs)
        self.suggested_clubs = own_clubs(actor).values_list("name", flat=True)

    def clean_club(self) -> str:
        if not self.cleaned_data["club"]:  # Such as 无.
            raise forms.ValidationError(self.fields["club"].error_messages["required"])
        return self.cleaned_data["club"]

    def grant(self) -> Grant:
        data = self.cleaned_data
        return Grant(User.Role.COACH, data["authority"], systems=[], club=data["club"])


class GrantForm(OwnAuthorityForm):
    """What an arbiter or an officer may do. Nobody passes between the staff and the coaches."""

    field_order = ["name", "email", "role"]

    role = forms.ChoiceField(label=_("Role"), choices=STAFF_ROLES)
    all_systems = forms.BooleanField(
        label=_("All systems, including any that are added later"), required=False
    )
    systems = forms.MultipleChoiceField(
        label=_("Systems"), required=False, widget=forms.CheckboxSelectMultiple
    )
    permissions = forms.MultipleChoiceField(
        label=_("An officer's permissions"), required=False, widget=forms.CheckboxSelectMultiple
    )
    delegated = forms.MultipleChoiceField(
        label=_("Delegated by the national office"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "Lets this officer do that for the association's own ratings too, within their "
            "authority and systems. They cannot pass it on."
        ),
    )

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(actor, *args, **kwargs)
        held = [each for each in Permission if actor.holds(each)]
        choices = {
            "systems": system_choices(actor),
            "permissions": [(each.value, each.label) for each in held],
            "delegated": [(each.value, each.label) for each in held if each != Permission.REGISTER],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]
        if actor.systems is not None:
            del self.fields["all_systems"]
        if not actor.is_national:
            del self.fields["delegated"]

    def clean_systems(self) -> list[str]:
        systems = self.cleaned_data["systems"]
        if not self.cleaned_data.get("all_systems"):
            if not systems:
                raise forms.ValidationError(_("Choose at least one system."))
            return systems
        # Someone who unticks a system means to take it away.
        if self.initial.get("all_systems") and systems and systems != systems_of(self.actor):
            raise forms.ValidationError(_("To give only some systems, untick “All systems”."))
        return systems_of(self.actor)

    def clean_delegated(self) -> list[str]:
        delegated = self.cleaned_data["delegated"]
        if not set(delegated).issubset(self.cleaned_data.get("permissions", [])):
            raise forms.ValidationError(_("Tick the same permission above, or untick it here."))
        return delegated

    def grant(self) -> Grant:
        data = self.cleaned_data
        is_officer = data["role"] == User.Role.OFFICER
        may_be_delegate = is_officer and data["authority"].path
        return Grant(
            role=data["role"],
            authority=data["authority"],
            systems=data["systems"],
            all_systems=data.get("all_systems", False),
            permissions=data["permissions"] if is_officer else (),
            delegated=data.get("delegated", ()) if may_be_delegate else (),
        )


class PersonForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    email = forms.EmailField(
        label=_("E-mail address"),
        required=False,
        help_text=_("Optional. Notices always show on the desk too."),
    )


class InvitationForm(GrantForm, PersonForm):
    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(actor, *args, **kwargs)
        self.fields.pop("delegated", None)  # A delegate is an officer who has an account already.


class CoachInvitationForm(CoachGrantForm, PersonForm):
    field_order = ["name", "email", "club"]


class JoinForm(PersonForm):
    username = forms.CharField(
        label=_("User name"),
        max_length=150,
        # With an @ it could pass for someone else's e-mail address at log-in.
        validators=[
            RegexValidator(
                r"^[\w.-]+\Z", _("Use letters, Chinese characters or digits, without spaces.")
            )
        ],
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 10 characters, and not only digits."),
    )
    repeated = forms.CharField(
        label=_("Password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_repeated(self) -> None:
        if self.cleaned_data["repeated"] != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))

    def new_account(self) -> NewAccount:
        data = self.cleaned_data
        return NewAccount(
            username=data["username"],
            name=data["name"],
            email=data["email"],
            password=data["password"],
        )


class DetailsForm(PersonForm):
    language = forms.ChoiceField(label=_("Language of e-mails"), choices=settings.LANGUAGES)
    password = forms.CharField(
        label=_("Password"),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        help_text=_("Changing the e-mail address needs your password."),
    )


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), max_length=80)


class AuthorityForm(forms.Form):
    name = forms.CharField(label=_("Name of the authority"), max_length=LONGEST_NAME)


class AuditFilterForm(forms.Form):
    q = forms.CharField(
        label=_("Person, action or reason"),
        required=False,
        max_length=100,
        widget=forms.SearchInput,
    )
    system = forms.ChoiceField(label=_("System"), required=False)
    since = date_field(_("On or after"), required=False)
    until = date_field(_("On or before"), required=False)

    def __init__(self, actor: Actor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", _("All systems")), *system_choices(actor)]
        self.fields["system"].choices = choices  # type: ignore[attr-defined]
