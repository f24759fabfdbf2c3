"""The forms on which an officer takes decisions and waives breaches, each with its reason."""

from typing import Any, NamedTuple

import msgspec
from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal, text
from desks.officer.assessment import Assessment, terms_as_query
from desks.officer.stamps import require_seen
from rating_engine.parameter_kinds import HIGHEST_RATING
from ratings.approval.decisions import Decisions
from tournaments.models import Submission

LONGEST_REASON = 2000
NEW_BREACH = text("A breach has arisen since you opened the page. Look at the findings again.")


def reasons_form(
    labels: dict[str, Any], data: QueryDict | None, initial: dict[str, str] | None = None
) -> forms.Form:
    """Returns a form with one reason for all, and one for each code of `labels`."""
    form = forms.Form(data, prefix="reason", initial=initial)
    for name, label in ({"waive": _("One reason for all")} | labels).items():
        form.fields[name] = forms.CharField(label=label, required=False, max_length=LONGEST_REASON)
    return form


class TermsForm(forms.Form):
    """Asks for the decisions that the event's regulation allows, and for no others."""

    founding = forms.BooleanField(
        label=_("Mark it as a founding event"),
        help_text=_(
            "The quotas of rated players are skipped, so that an office without any can start."
        ),
        required=False,
    )
    champion_unprotected = forms.BooleanField(
        label=_("Lift the champion's protection"),
        help_text=_("The winner then loses points like anyone else."),
        required=False,
    )
    cm = forms.IntegerField(
        label=_("Adjusted standard (Cm)"),
        help_text=_(
            "Leave it blank for the regulation's own. "
            "It needs an officer above the event's authority."
        ),
        min_value=1,
        required=False,
    )

    def __init__(self, submission: Submission, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        allowed = submission.section.traits.decisions
        self.fields = {name: field for name, field in self.fields.items() if name in allowed}
        self.report = submission.report
        if "cm" in self.fields:
            highest = max(submission.rulebook.ceilings.values(), default=HIGHEST_RATING)
            self.fields["cm"].validators.append(MaxValueValidator(highest))

    def decisions(self) -> Decisions:
        """Returns the decisions that were entered. A value that is not valid counts as none."""
        self.is_valid()  # Fills `cleaned_data` with the valid fields.
        terms = Decisions(**self.cleaned_data).terms(self.report)
        return Decisions.of(terms)


class DecisionFields(NamedTuple):
    decision: forms.BoundField
    reason: forms.BoundField


class DecisionForms:
    """The form of decisions and the form of reasons, with the assessment that links them.

    The decisions are read first, since they determine which breaches there are to waive.
    """

    def __init__(
        self, actor: Actor, submission: Submission, initial: Decisions, data: QueryDict | None
    ) -> None:
        self.data = data
        self.terms = TermsForm(submission, data, initial=msgspec.structs.asdict(initial))
        decisions = self.terms.decisions() if data else initial
        self.terms_query = terms_as_query(decisions)
        self.assessment = Assessment(actor, submission, decisions)
        self.breach_messages: dict[str, list[str]] = {}  # By the breach's code.
        for breach in self.assessment.breaches:
            self.breach_messages.setdefault(breach.code, []).append(str(breach))
        self.reasons = self._build_reasons_form(initial)

    def _build_reasons_form(self, initial: Decisions) -> forms.Form:
        labels: dict[str, Any] = {}
        for code, messages in self.breach_messages.items():
            labels[code] = " ".join(messages)
        for name in self.terms.fields:
            labels[name] = _("Reason")
        return reasons_form(labels, self.data, initial.reasons)

    @property
    def breach_codes(self) -> list[str]:
        return list(self.breach_messages)

    @property
    def waivers(self) -> list[forms.BoundField]:
        """Returns the field that takes the reason for each kind of breach."""
        return [self.reasons[code] for code in self.breach_codes]

    @property
    def has_separate_reasons(self) -> bool:
        return any(field.value() for field in self.waivers)

    @property
    def decision_fields(self) -> list[DecisionFields]:
        return [DecisionFields(field, self.reasons[field.name]) for field in self.terms]

    def confirmed_decisions(self) -> Decisions:
        """Returns the posted decisions with their reasons.

        Refuses unless the officer was looking at this version, at these breaches, and at the
        rating changes that these decisions give.
        """
        assert self.data is not None
        require_seen(self.assessment.submission, self.data.get("seen"))
        if not (self.terms.is_valid() and self.reasons.is_valid()):
            raise Refusal(text("Please fix the marked fields."))
        if self.data.get("shown", "") != self.terms_query:
            raise Refusal(
                text("The rating changes below now follow your decisions. Check them, and go on.")
            )
        seen_breaches = set(self.data.get("breaches", "").split())
        if not seen_breaches.issuperset(self.breach_codes):
            raise Refusal(NEW_BREACH)
        reasons = dict(self.reasons.cleaned_data)
        waive = reasons.pop("waive")
        return msgspec.structs.replace(self.assessment.decisions, reasons=reasons, waive=waive)
