"""Removes the player from reasons, comments, notices and the audit log."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec
from django.db.models import Model, Q

from accounts.models import AuditEntry, ErasurePermit, Notice
from families.erasure.details import KnownDetails
from families.erasure.entries import FoundEntries
from families.erasure.redacting import BLANKED, Redactors, number_pattern
from families.models import FamilyRequest, NewsItem
from players.models import Change, Suspension, Transfer
from publication.corrections.requests import Adjust, Merge, Request, Unmerge, decode_request
from publication.models import Correction, CorrectionJob, Query
from ratings.models import Approval, StagedArchive
from tournaments.amendments import Amendment
from tournaments.models import FeePayment, Section, Submission, Tournament, as_json
from tournaments.submissions.history import EVENT_PAGE

ROWS_A_FETCH = 500

# The columns in which anyone may be mentioned.
FREE_TEXT: dict[type[Model], tuple[str, ...]] = {
    Amendment: ("reason",),
    Approval: ("reasons",),
    AuditEntry: ("summary", "reason", "details"),
    Change: ("reason",),
    Correction: ("reason", "request_json"),
    CorrectionJob: ("reason", "request_json", "outcome_json", "refusal_json"),
    FamilyRequest: ("message", "answer"),
    FeePayment: ("payer", "reference", "reason"),
    NewsItem: ("sentence",),
    Notice: ("subject", "body"),
    Query: ("message", "answer"),
    Section: ("announcement_json", "organiser"),
    StagedArchive: ("reason", "facts", "set_aside", "survey_json", "refusal_json"),
    Submission: ("return_comment", "file_notes_json", "originals_json"),
    Suspension: ("reason",),
    Tournament: ("rules_name",),
    Transfer: ("reason",),
}


class TextSweep(NamedTuple):
    """One pass over all free text."""

    known: KnownDetails
    found: FoundEntries
    redactors: Redactors
    club_ids: Collection[int]  # Of the clubs that go with the player.

    def run(self) -> None:
        ErasurePermit.objects.create()
        self._blank_own_reasons()
        nearby = self._nearby_rows()
        for model, columns in FREE_TEXT.items():
            self._redact_table(model, columns, nearby.get(model, Q(pk__in=[])))
        ErasurePermit.objects.all().delete()

    @property
    def _own_subjects(self) -> list[str]:
        return [f"player:{number}" for number in self.known.numbers]

    def _blank_own_reasons(self) -> None:
        """A reason about the player alone goes whole, since any of its words may identify them."""
        for model in (Transfer, Suspension):
            model.objects.filter(player__in=self.known.records).update(reason=BLANKED)
        corrections: list[int] = []
        for pk, request in Correction.objects.order_by("pk").values_list("pk", "request_json"):
            if self._is_only_about_player(decode_request(request), corrections):
                corrections.append(pk)
        Correction.objects.filter(pk__in=corrections).update(reason=BLANKED)
        jobs = [
            pk
            for pk, request in CorrectionJob.objects.values_list("pk", "request_json")
            if self._is_only_about_player(decode_request(request), corrections)
        ]
        CorrectionJob.objects.filter(pk__in=jobs).update(reason=BLANKED)
        own = Q(subject__in=self._own_subjects) | Q(details__correction__in=corrections)
        AuditEntry.objects.filter(own).exclude(reason="").update(reason=BLANKED)

    def _is_only_about_player(self, request: Request, own_corrections: list[int]) -> bool:
        if isinstance(request, Unmerge):
            return request.correction in own_corrections
        if isinstance(request, Merge):
            return {request.keep, request.drop} <= self.known.numbers
        if isinstance(request, Adjust):
            return set(request.numbers) <= self.known.numbers
        return getattr(request, "player", None) in self.known.numbers

    def _nearby_rows(self) -> dict[type[Model], Q]:
        sections = self.found.sections
        subjects = [
            *self._own_subjects,
            *(f"tournament:{pk}" for pk in sections),
            *(f"club:{pk}" for pk in self.club_ids),
        ]
        of_sections = Q(section__in=sections)
        return {
            Approval: of_sections,
            AuditEntry: Q(subject__in=subjects),
            Correction: of_sections,
            CorrectionJob: Q(correction__section__in=sections),
            FeePayment: Q(section__tournament__in=self.found.tournaments),
            Notice: Q(link__in=[EVENT_PAGE.format(pk) for pk in sections]),
            Section: Q(pk__in=sections),
            Submission: of_sections,
            Tournament: Q(pk__in=self.found.tournaments),
        }

    def _redact_table(self, model: type[Model], columns: tuple[str, ...], nearby: Q) -> None:
        rows = model._default_manager
        nearby_ids = set(rows.filter(nearby).values_list("pk", flat=True))
        own_number = number_pattern(self.known.numbers)
        changed = {}
        for pk, *stored in rows.values_list("pk", *columns).iterator(ROWS_A_FETCH):
            values = dict(zip(columns, stored, strict=True))
            values |= {name: json.loads(values[name]) for name in values if _is_json(name, values)}
            whole = msgspec.json.encode(list(values.values())).decode()
            # An escape such as `\n` would hide the start of a word.
            if not self.redactors.nearby.may_change(whole.replace("\\n", " ").replace("\\t", " ")):
                continue
            is_nearby = pk in nearby_ids or own_number.search(whole)
            redactor = self.redactors.nearby if is_nearby else self.redactors.anywhere
            redacted = {name: redactor.redact(value) for name, value in values.items()}
            changed[pk] = {
                name: as_json(value) if name.endswith("_json") else value
                for name, value in redacted.items()
                if value != values[name]
            }
        for pk, new_values in changed.items():
            if new_values:
                rows.filter(pk=pk).update(**new_values)


def _is_json(column: str, values: dict[str, Any]) -> bool:
    return column.endswith("_json") and bool(values[column])
