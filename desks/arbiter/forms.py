"""The forms for an event's facts. Each system asks only for what its regulation needs."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.regions import display_path
from desks.forms import refusal_as_invalid, system_choices
from rating_engine.rulebook import Rulebook
from rating_engine.values import Paperwork, Terms
from tournaments.access import authority_for
from tournaments.display.facts import FACT_LABELS, FORMATS, LEVELS
from tournaments.report import Report
from tournaments.validation.contradictions import FIRST_DAY, LAST_DAY, MAX_PLAYERS, MAX_TEXT
from tournaments.validation.submission_findings import check_facts

SIGNERS = {"chief_arbiter_signed": "chief_arbiter", "pairing_officer_signed": "pairing_officer"}
PAPERWORK = ("program", "organiser", "entry_fees", "organiser_qualified")
SIGNATURES = ("chief_arbiter", "chief_arbiter_signed", "pairing_officer", "pairing_officer_signed")


def choice(options: Mapping[Any, Any], **settings: Any) -> forms.TypedChoiceField:
    settings = {"required": False} | settings
    return forms.TypedChoiceField(
        choices=[("", "—"), *options.items()], empty_value=None, **settings
    )


def words(longest: int = MAX_TEXT, **settings: Any) -> forms.CharField:
    return forms.CharField(max_length=longest, required=False, empty_value=None, **settings)


def system_choice(actor: Actor, **settings: Any) -> forms.TypedChoiceField:
    return choice(dict(system_choices(actor)), label=_("Rating system"), **settings)


class DayField(forms.DateField):
    def __init__(self, **settings: Any) -> None:
        widget = forms.DateInput(
            {"type": "date", "min": FIRST_DAY.isoformat(), "max": LAST_DAY.isoformat()}, "%Y-%m-%d"
        )
        super().__init__(widget=widget, **settings)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not FIRST_DAY <= value <= LAST_DAY:
            raise forms.ValidationError(self.error_messages["invalid"])


def _number(**settings: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, required=False, **settings)


class FactsForm(forms.Form):
    name = words()
    start = DayField(required=False)
    end = DayField(required=False)
    format = choice(FORMATS)
    level = choice(LEVELS)
    rounds = _number()
    minutes = _number()
    increment = _number()
    place = words()
    authority = words(help_text=_("Your own, or one below it, as in 广东/深圳."))
    annex = choice({})
    cm = _number(
        help_text=_("Leave it empty for the level's own. Another needs the officer's approval.")
    )
    founding = forms.BooleanField(required=False)
    program = words()
    organiser = words()
    entry_fees = forms.DecimalField(min_value=0, max_digits=12, decimal_places=2, required=False)
    organiser_qualified = forms.BooleanField(required=False)
    chief_arbiter = words()
    chief_arbiter_signed = forms.BooleanField(required=False)
    pairing_officer = words()
    pairing_officer_signed = forms.BooleanField(required=False)

    def __init__(self, actor: Actor, rulebook: Rulebook, report: Report, data: Any = None) -> None:
        super().__init__(
            data, initial={fact: getattr(report, fact) for fact in FACT_LABELS}, label_suffix=""
        )
        self.actor = actor
        self.fields["annex"] = choice({name: name for name in rulebook.annex})
        self.fields["authority"].widget.attrs["placeholder"] = display_path(actor.authority_path)
        for fact in FACT_LABELS.keys() & self.fields.keys():
            self.fields[fact].label = FACT_LABELS[fact]
        self.leave_out(_unasked(rulebook))

    def leave_out(self, facts: Iterable[str]) -> None:
        for fact in facts:
            self.fields.pop(fact, None)

    def event_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in PAPERWORK + SIGNATURES]

    def paperwork_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in PAPERWORK]

    def facts(self) -> dict[str, Any]:
        return {fact: value for fact, value in self.cleaned_data.items() if fact in FACT_LABELS}

    def clean_authority(self) -> str:
        with refusal_as_invalid():
            return authority_for(self.actor, self.cleaned_data["authority"]).path

    def clean(self) -> None:
        facts = self.cleaned_data
        for error in check_facts(Report(**self.facts())):
            self.add_error(str(error.where.values.get("field", "end")), str(error.message))
        for signature, signer in SIGNERS.items():
            if facts.get(signature) and not facts.get(signer):
                self.add_error(signer, _("A signature needs the name of the one who signs."))


def _unasked(rulebook: Rulebook) -> list[str]:
    lacking = {remark.code for remark in rulebook.check_paperwork(Terms(), Paperwork())}
    asked = {
        "annex": bool(rulebook.annex),
        "cm": "cm" in rulebook.decisions,
        "founding": "founding" in rulebook.decisions,
        "entry_fees": bool(rulebook.fee_percent),
        "organiser_qualified": "organiser" in lacking,
    }
    return [fact for fact, is_asked in asked.items() if not is_asked]


class AnnouncementForm(FactsForm):
    expected_players = forms.IntegerField(
        label=_("Players expected"), min_value=2, max_value=MAX_PLAYERS
    )

    def __init__(
        self, actor: Actor, rulebook: Rulebook, plan: Report, players: int | None, data: Any = None
    ) -> None:
        super().__init__(actor, rulebook, plan, data)
        self.leave_out([*SIGNERS, "entry_fees", "founding"])
        self.initial["expected_players"] = players
        self.order_fields(["name", "start", "end", "format", "level", "expected_players"])
        for fact in ("name", "start", "end", "format", "level", "rounds", "minutes"):
            self.fields[fact].required = True
