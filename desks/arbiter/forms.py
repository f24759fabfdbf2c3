"""The forms for an event's facts. Each system asks only for what its regulation needs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from accounts.places.regions import display_path
from common.forms import refusal_as_invalid
from desks.forms import system_choices
from rating_engine.rulebook import Rulebook
from rating_engine.values import Paperwork, Terms
from tournaments.access import authority_for
from tournaments.display.facts import FACT_LABELS, FORMATS, LEVELS
from tournaments.models import Section
from tournaments.report import Report
from tournaments.validation.contradictions import FIRST_DAY, LAST_DAY, MAX_PLAYERS, MAX_TEXT
from tournaments.validation.submission_findings import check_facts

# Each signature, and the field that names who signs.
SIGNERS = {"chief_arbiter_signed": "chief_arbiter", "pairing_officer_signed": "pairing_officer"}
PAPERWORK = ("program", "organiser", "entry_fees", "organiser_qualified")
SIGNATURES = ("chief_arbiter", "chief_arbiter_signed", "pairing_officer", "pairing_officer_signed")


def choice_field(
    options: Mapping[Any, Any], required: bool = False, **kwargs: Any
) -> forms.TypedChoiceField:
    """Returns a drop-down list whose first, blank choice is cleaned to None."""
    choices = [("", "—"), *options.items()]
    return forms.TypedChoiceField(choices=choices, required=required, empty_value=None, **kwargs)


def text_field(max_length: int = MAX_TEXT, **kwargs: Any) -> forms.CharField:
    """Returns an optional text field whose blank is cleaned to None."""
    return forms.CharField(max_length=max_length, required=False, empty_value=None, **kwargs)


def system_field(actor: Actor, **kwargs: Any) -> forms.TypedChoiceField:
    """Returns a drop-down list of the rating systems that the actor works in."""
    return choice_field(dict(system_choices(actor)), label=_("Rating system"), **kwargs)


class DayField(forms.DateField):
    def __init__(self, **kwargs: Any) -> None:
        attrs = {"type": "date", "min": FIRST_DAY.isoformat(), "max": LAST_DAY.isoformat()}
        widget = forms.DateInput(attrs, format="%Y-%m-%d")
        super().__init__(widget=widget, **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not FIRST_DAY <= value <= LAST_DAY:
            raise forms.ValidationError(self.error_messages["invalid"])


def _number_field(**kwargs: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, required=False, **kwargs)


class EventFactsForm(forms.Form):
    """A report's facts, paperwork and signatures."""

    name = text_field()
    start = DayField(required=False)
    end = DayField(required=False)
    format = choice_field(FORMATS)
    level = choice_field(LEVELS)
    rounds = _number_field()
    minutes = _number_field()
    increment = _number_field()
    place = text_field()
    authority = text_field(help_text=_("Your own, or one below it, as in 广东/深圳."))
    annex = choice_field({})
    cm = _number_field(
        help_text=_("Leave it empty for the level's own. Another needs the officer's approval.")
    )
    founding = forms.BooleanField(required=False)
    program = text_field()
    organiser = text_field()
    entry_fees = forms.DecimalField(min_value=0, max_digits=12, decimal_places=2, required=False)
    organiser_qualified = forms.BooleanField(required=False)
    chief_arbiter = text_field()
    chief_arbiter_signed = forms.BooleanField(required=False)
    pairing_officer = text_field()
    pairing_officer_signed = forms.BooleanField(required=False)

    def __init__(
        self, actor: Actor, rulebooks: Sequence[Rulebook], report: Report, data: Any = None
    ) -> None:
        initial = {fact: getattr(report, fact) for fact in FACT_LABELS}
        super().__init__(data, initial=initial, label_suffix="")
        self.actor = actor
        self.fields["annex"] = choice_field(
            {name: name for each in rulebooks for name in each.annex}
        )
        self.fields["authority"].widget.attrs["placeholder"] = display_path(actor.authority_path)
        for fact in FACT_LABELS.keys() & self.fields.keys():
            self.fields[fact].label = FACT_LABELS[fact]
        self.leave_out(set.intersection(*map(_facts_not_needed, rulebooks)))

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
            field = error.where.values.get("field", "end")  # Reversed dates name no field.
            self.add_error(str(field), str(error.message))
        for signature, signer in SIGNERS.items():
            if facts.get(signature) and not facts.get(signer):
                self.add_error(signer, _("A signature needs the name of the one who signs."))


def _facts_not_needed(rulebook: Rulebook) -> set[str]:
    required_paperwork = {
        finding.code for finding in rulebook.check_paperwork(Terms(), Paperwork())
    }
    needed = {
        "annex": bool(rulebook.annex),
        "cm": "cm" in rulebook.decisions,
        "founding": "founding" in rulebook.decisions,
        "entry_fees": bool(rulebook.fee_percent),
        "organiser_qualified": "organiser" in required_paperwork,
    }
    return {fact for fact, is_needed in needed.items() if not is_needed}


class AnnouncementForm(EventFactsForm):
    """The facts that are known before an event is played."""

    expected_players = forms.IntegerField(
        label=_("Players expected"), min_value=2, max_value=MAX_PLAYERS
    )

    def __init__(
        self, actor: Actor, rulebook: Rulebook, event: Section | None, data: Any = None
    ) -> None:
        plan = event.announcement if event else None
        super().__init__(actor, [rulebook], plan or Report(), data)
        self.leave_out([*SIGNERS, "entry_fees", "founding"])
        self.initial["expected_players"] = event.expected_players if event else None
        self.order_fields(["name", "start", "end", "format", "level", "expected_players"])
        for fact in ("name", "start", "end", "format", "level", "rounds", "minutes"):
            self.fields[fact].required = True
