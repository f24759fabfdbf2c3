"""Announcing a tournament, so that the public can see it and the office can expect its report."""

from django.db import transaction

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from common.findings import Refusal, text
from common.spreadsheets.reading import MEGABYTE
from players.edition import raise_edition
from tournaments.access import lock_tournament, require_drafting, require_system
from tournaments.models import Tournament, as_json
from tournaments.report import Report
from tournaments.submissions.drafts import (
    OriginalFile,
    copy_facts_to_tournament,
    with_checked_authority,
)
from tournaments.submissions.history import log_action
from tournaments.submissions.uploads import keep_upload
from tournaments.validation.submission_findings import check_facts, check_required_facts

MAX_RULES_MEGABYTES = 10


@transaction.atomic
def announce(
    actor: Actor, plan: Report, expected_players: int, tournament: Tournament | None = None
) -> Tournament:
    """Announces a new tournament, or changes the announcement of `tournament`.

    `plan` is a report without players.
    """
    if tournament is None:
        system = require_system(actor, plan.system)
        tournament = Tournament(system=system, arbiter=actor.user, state=Tournament.State.ANNOUNCED)
    else:
        tournament = lock_tournament(actor, tournament.pk)
        if tournament.state != Tournament.State.ANNOUNCED or plan.system != tournament.system:
            raise Refusal(text("This announcement can no longer be changed."))
    errors = check_required_facts(plan) + check_facts(plan)
    if errors:
        raise Refusal(text("The event cannot be announced yet."), errors)
    plan = with_checked_authority(actor, plan)
    tournament.announcement_json = as_json(plan)
    tournament.expected_players = expected_players
    copy_facts_to_tournament(actor, tournament, plan)
    log_action(actor, tournament, "announce", text("Announced %(event)s.", event=tournament.name))
    raise_edition()
    return tournament


@atomic_with_commit_steps()
def attach_rules(actor: Actor, tournament: Tournament, file: OriginalFile) -> None:
    """Stores the organiser's rules for the tournament, in place of any attached before."""
    if not file.data or len(file.data) > MAX_RULES_MEGABYTES * MEGABYTE:
        raise Refusal(text("Choose a file of up to %(size)s MB.", size=MAX_RULES_MEGABYTES))
    tournament = lock_tournament(actor, tournament.pk)
    require_drafting(actor, tournament)
    upload = keep_upload(file.data, file.name)
    tournament.rules_digest = upload.digest
    tournament.rules_name = upload.name
    tournament.save(update_fields=["rules_digest", "rules_name"])
    log_action(
        actor, tournament, "attach-rules", text("Attached the event's rules."), file=upload.digest
    )
