"""The form on which an officer waives breaches and takes the regulation's decisions, each with its reason."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.actors import Actor
from common.findings import Refusal, text
from desks.officer.access import require_seen
from desks.officer.assessment import Assessment, terms_as_query
from ratings.approval.decisions import NEEDS_A_REASON, Decisions
from tournaments.models import Submission

LONGEST_REASON = 2000


class TermsForm(forms.Form):
    """Has only the decisions that the event's regulation knows."""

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
            "Leave it blank for the regulation's own. It needs an officer above the event's authority."
        ),
        min_value=1,
        max_value=2000,
        required=False,
    )

    def __init__(self, submission: Submission, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = submission.tournament.rulebook.decisions
        self.fields = {name: field for name, field in self.fields.items() if name in known}
        self.report = submission.report

    def decisions(self) -> Decisions:
        """A figure that is not valid counts as none."""
        self.is_valid()
        return Decisions.of(Decisions(**self.cleaned_data).terms(self.report))


class Deciding:
    """The decisions come first, since they settle which breaches there are to waive."""

    def __init__(
        self, actor: Actor, submission: Submission, standing: Decisions, data: QueryDict | None
    ) -> None:
        self.data = data
        self.terms = TermsForm(submission, data, initial=msgspec.structs.asdict(standing))
        self.assessment = Assessment(
            actor, submission, self.terms.decisions() if data else standing
        )
        self.reasons = self._reasons_form(standing)
        self.shown = terms_as_query(self.assessment.decisions)

    def _reasons_form(self, standing: Decisions) -> forms.Form:
        breaches = defaultdict(list)
        for finding in self.assessment.breaches:
            breaches[finding.code].append(str(finding))
        self.breach_codes = list(breaches)
        labels: dict[str, Any] = {"waive": _("One reason for all")}
        labels |= {code: " ".join(sentences) for code, sentences in breaches.items()}
        labels |= {name: _("Reason") for name in NEEDS_A_REASON if name in self.terms.fields}
        form = forms.Form(self.data, prefix="reason", initial=standing.reasons)
        for name, label in labels.items():
            form.fields[name] = forms.CharField(
                label=label, required=False, max_length=LONGEST_REASON
            )
        return form

    @property
    def waivers(self) -> list[forms.BoundField]:
        return [self.reasons[code] for code in self.breach_codes]

    @property
    def has_own_reasons(self) -> bool:
        return any(field.value() for field in self.waivers)

    def choices(self) -> Iterator[tuple[forms.BoundField, forms.BoundField]]:
        return ((field, self.reasons[field.name]) for field in self.terms)

    def confirmed(self) -> Decisions:
        """What was sent, provided that the officer was looking at this version, its breaches and its changes."""
        assert self.data is not None
        require_seen(self.assessment.submission, self.data.get("seen"))
        if not (self.terms.is_valid() and self.reasons.is_valid()):
            raise Refusal(text("Please mend the marked fields."))
        if self.data.get("shown", "") != self.shown:
            raise Refusal(
                text("The rating changes below now follow your decisions. Check them, and go on.")
            )
        if set(self.breach_codes) - set(self.data.get("breaches", "").split()):
            raise Refusal(
                text("A breach has arisen since you opened the page. Look at the findings again.")
            )
        reasons = dict(self.reasons.cleaned_data)
        waive = reasons.pop("waive")
        return msgspec.structs.replace(self.assessment.decisions, reasons=reasons, waive=waive)
