"""The form for an amendment or a trial, drawn from the rulebook's declaration."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.findings import Refusal
from desks.forms import date_field
from desks.officer.corrections.forms import ReasonForm
from publication.corrections.amendments import ValuesRefused, amended_timeline, words_of
from publication.corrections.requests import Amend
from publication.trials.running import trial_calendar
from rating_engine import RULEBOOKS
from rating_engine.parameter_kinds import Choice, ParameterError
from rating_engine.timeline import printed_rulebook
from ratings.explanations.parameters import ParameterLine, parameter_lines
from ratings.systems import Calendar

PREFIX = "set_"  # Keeps a parameter's field apart from the form's own.


@dataclass
class ParameterGroup:
    title: str
    fields: list[forms.BoundField]

    @property
    def is_used(self) -> bool:
        return any(field.value() or field.errors for field in self.fields)


class DecisionForm(ReasonForm):
    """When an amendment starts, and why."""

    start = date_field(
        label=_("In force from"),
        required=False,
        help_text=_("Events that start from this day, and lists dated from it, follow the values."),
    )
    from_beginning = forms.BooleanField(
        label=_("From the beginning, correcting all history"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].label = _("Reason for the amendment")


class AmendmentForm(DecisionForm):
    """A field for each parameter. An empty one sets nothing."""

    def __init__(self, calendar: Calendar, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.calendar = calendar
        self.is_trial = "trial" in self.data
        self.fields["reason"].required = not self.is_trial
        # A version of the rulebook that is yet to come may have further parameters.
        self.lines = parameter_lines(calendar.timeline.on(timezone.localdate()))
        for span in calendar.timeline.spans():
            for name, line in parameter_lines(span.rulebook).items():
                self.lines.setdefault(name, line)
        for name, line in self.lines.items():
            self.fields[PREFIX + name] = _field_for(line)

    def groups(self) -> list[ParameterGroup]:
        """Returns the figures that every system has, the other figures, and the readings."""
        main = ParameterGroup(gettext("Main figures"), [])
        other = ParameterGroup(gettext("Other figures"), [])
        readings = ParameterGroup(gettext("Readings [R]"), [])
        for name, line in self.lines.items():
            if line.declared.kind.is_reading:
                group = readings
            elif all(name in printed_rulebook(system).declarations for system in RULEBOOKS):
                group = main
            else:
                group = other
            group.fields.append(self[PREFIX + name])
        return [main, other, readings]

    def clean(self) -> None:
        values = self._read_values()
        start = self.cleaned_data.get("start")
        from_beginning = self.cleaned_data["from_beginning"]
        if start and from_beginning:
            self.add_error("start", _("Give a date or choose the beginning, not both."))
        elif not (start or from_beginning or self.is_trial or self.has_error("start")):
            self.add_error("start", _("Give a date, or choose the beginning."))
        if self.errors.keys() - {"reason"}:
            return
        latest = self.calendar.latest
        if self.is_trial and start and latest and start > latest.date:
            start = None  # A day still to come has no past to try.
        self.request = Amend(self.calendar.system, start, values)
        self._check(trial_calendar if self.is_trial else amended_timeline)

    def _read_values(self) -> dict[str, str]:
        values = {}
        for name, line in self.lines.items():
            typed = self.cleaned_data.get(PREFIX + name)
            try:
                if typed:
                    values[name] = line.declared.show(line.declared.parse(typed))
            except ParameterError as cause:
                self.add_error(PREFIX + name, str(words_of(cause)))
        return values

    def _check(self, check: Callable[[Calendar, Amend], object]) -> None:
        try:
            check(self.calendar, self.request)
        except ValuesRefused as refusal:
            typed = [name for name in refusal.names if name in self.request.values]
            self.add_error(PREFIX + typed[0] if typed else None, str(refusal))
        except Refusal as refusal:
            self.add_error(None, str(refusal))


def as_answers(values: dict[str, str]) -> dict[str, str]:
    """Returns an amendment's values under the names of their fields."""
    return {PREFIX + name: value for name, value in values.items()}


def _field_for(line: ParameterLine) -> forms.Field:
    facts = [
        gettext("Now: %(value)s") % {"value": line.words},
        gettext("Default: %(value)s") % {"value": line.default.words},
        line.limits,
        line.source,
        line.name,
    ]
    help_text = " · ".join(fact for fact in facts if fact)
    kind = line.declared.kind
    if isinstance(kind, Choice):
        choices = [(value, gettext(words)) for value, words in kind.choices.items()]
        return forms.ChoiceField(
            label=line.label,
            help_text=help_text,
            required=False,
            choices=[("", gettext("Leave as it is")), *choices],
        )
    field = forms.CharField(label=line.label, help_text=help_text, required=False, max_length=60)
    field.widget.attrs["placeholder"] = gettext("Leave as it is")
    return field
