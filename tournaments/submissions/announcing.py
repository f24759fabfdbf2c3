"""Announcing a section, so that the public can see it and the office can expect its report."""

from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from common.spreadsheets.reading import MEGABYTE
from players.edition import raise_edition
from tournaments.access import lock_section, require_drafting, require_system
from tournaments.models import Section, Tournament, as_json
from tournaments.report import Report
from tournaments.submissions.facts import copy_facts_to_section, with_checked_authority
from tournaments.submissions.history import log_action
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.uploads import keep_upload
from tournaments.validation.submission_findings import check_facts, check_required_facts

MAX_RULES_MEGABYTES = 10


@transaction.atomic
def announce(
    actor: Actor, plan: Report, expected_players: int, section: Section | None = None
) -> Section:
    """Announces a new section, or changes the announcement of `section`.

    `plan` is a report without players.
    """
    if section is None:
        system = require_system(actor, plan.system)
        section = Section(system=system, arbiter=actor.user, state=Section.State.ANNOUNCED)
        section.tournament = Tournament.objects.create()
    else:
        section = lock_section(actor, section.pk)
        if section.state != Section.State.ANNOUNCED or plan.system != section.system:
            raise Refusal(text("This announcement can no longer be changed."))
    errors = check_required_facts(plan) + check_facts(plan)
    if errors:
        raise Refusal(text("The event cannot be announced yet."), errors)
    plan = with_checked_authority(actor, plan)
    section.announcement_json = as_json(plan)
    section.expected_players = expected_players
    copy_facts_to_section(actor, section, plan)
    log_action(actor, section, "announce", text("Announced %(event)s.", event=section.name))
    raise_edition()
    return section


@atomic_with_commit_steps()
def attach_rules(actor: Actor, section: Section, file: OriginalFile) -> None:
    """Stores the organiser's rules for the section's whole tournament, in place of any before."""
    if not file.data or len(file.data) > MAX_RULES_MEGABYTES * MEGABYTE:
        raise Refusal(text("Choose a file of up to %(size)s MB.", size=MAX_RULES_MEGABYTES))
    locked = lock_section(actor, section.pk)
    require_drafting(actor, locked)
    upload = keep_upload(file.data, file.name)
    tournament = locked.tournament
    tournament.rules_digest = upload.digest
    tournament.rules_name = upload.name
    tournament.save(update_fields=["rules_digest", "rules_name"])
    section.tournament = tournament
    log_action(
        actor, locked, "attach-rules", text("Attached the event's rules."), file=upload.digest
    )
