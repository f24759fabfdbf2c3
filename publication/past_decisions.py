"""Finds the past approvals, corrections and fees that rules G20 would not have allowed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec

from accounts.actors import Actor
from accounts.models import AuditEntry, Authority, User
from common.findings import Text, text
from publication.corrections.inputs import ReplacedInputs
from publication.models import Correction
from ratings.models import Approval
from tournaments.models import FeePayment, Section
from tournaments.powers import obstacle_in_system, obstacle_to_deciding, obstacle_to_recording_fee


class PastDecision(NamedTuple):
    at: datetime
    user: User
    system: str
    section: Section | None  # None for a change to an opening list.
    fault: Text


class PastGrants:
    """What each account could do at any moment, from the audit log's record of its changes."""

    def __init__(self) -> None:
        self.levels = dict(Authority.objects.values_list("path", "level"))
        self.changes: dict[str, list[AuditEntry]] = defaultdict(list)
        for entry in AuditEntry.objects.filter(action="change_grant").order_by("pk"):
            self.changes[entry.subject].append(entry)

    def actor_at(self, user: User, moment: datetime) -> Actor:
        """Returns an officer with the authority and delegations that the user had then."""
        path = user.authority.path
        delegated = user.delegated
        later = [entry for entry in self.changes[f"user:{user.pk}"] if entry.at > moment]
        if later:
            path = later[0].details["before"]["authority"]
            delegated = later[0].details["before"].get("delegated", [])
        level = self.levels.get(path, user.authority.level)  # It may have been renamed since.
        return Actor(user, "web", authority_path=path, level=level, delegated=frozenset(delegated))


def decisions_beyond_powers(actor: Actor) -> list[PastDecision]:
    """Returns them for the national office, in the actor's systems, the newest first."""
    actor.require_officer()
    grants = PastGrants()
    found = [
        *_approvals(grants),
        *_corrections(grants),
        *_payments(grants),
    ]
    own_systems = [decision for decision in found if actor.works_in(decision.system)]
    return sorted(own_systems, key=lambda decision: decision.at, reverse=True)


def _approvals(grants: PastGrants) -> Iterator[PastDecision]:
    # The log has the waivers as they were given, and a correction may have added to them since.
    entries = AuditEntry.objects.filter(action="approve", details__own_report=True)
    own_waivers = {entry.subject for entry in entries if entry.details["waived"]}
    approvals = Approval.objects.exclude(approved_by=None).defer("event_json")
    for approval in approvals.select_related("approved_by__authority", "section").iterator():
        user = approval.approved_by
        assert user is not None
        officer = grants.actor_at(user, approval.approved_at)
        section = approval.section
        if obstacle_in_system(officer, section.system):
            fault = text("Approved an event that is the association's own work.")
        elif obstacle_to_deciding(officer, section.system, section.level):
            fault = text("Approved an event above their own level.")
        elif f"tournament:{section.pk}" in own_waivers and not officer.is_national:
            fault = text("Waived a breach of their own report.")
        else:
            continue
        yield PastDecision(approval.approved_at, user, section.system, section, fault)


def _corrections(grants: PastGrants) -> Iterator[PastDecision]:
    corrections = Correction.objects.exclude(user=None).select_related("user__authority")
    replaced_inputs = {
        correction: msgspec.json.decode(correction.before_json, type=ReplacedInputs)
        for correction in corrections
    }
    reached = {key for replaced in replaced_inputs.values() for key in replaced.entrants}
    reached |= {key for replaced in replaced_inputs.values() for key in replaced.events}
    by_id = Section.objects.in_bulk(reached)
    for correction, replaced in replaced_inputs.items():
        user = correction.user
        assert user is not None
        officer = grants.actor_at(user, correction.at)
        for key in [*replaced.events, *replaced.entrants]:
            section = by_id[key]
            if obstacle_to_deciding(officer, section.system, section.level):
                fault = text("Corrected or withdrew an event that was not theirs to decide.")
                yield PastDecision(correction.at, user, section.system, section, fault)
        for system in replaced.openings:
            if obstacle_in_system(officer, system):
                fault = text("Changed the association's opening list.")
                yield PastDecision(correction.at, user, system, None, fault)


def _payments(grants: PastGrants) -> Iterator[PastDecision]:
    standing = FeePayment.objects.filter(reverses=None, reversal=None).exclude(recorded_by=None)
    for payment in standing.select_related("recorded_by__authority", "section").iterator():
        user = payment.recorded_by
        assert user is not None
        section = payment.section
        if obstacle_to_recording_fee(grants.actor_at(user, payment.recorded_at), section.system):
            fault = text("Recorded the association's fee as paid.")
            yield PastDecision(payment.recorded_at, user, section.system, section, fault)
