"""The end of an upload: keeping what was read, and leading to the next step."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor
from common.db.transactions import atomic_with_commit_steps
from desks.arbiter.pages import open_new_version
from tournaments.access import sections_for
from tournaments.models import Section, Tournament
from tournaments.submissions.drafts import start_version
from tournaments.submissions.sources import source_digest
from tournaments.submissions.whole import GroupUpload, open_drafts


@atomic_with_commit_steps()
def store_version(actor: Actor, event: Section, group: GroupUpload) -> None:
    """Starts a draft of one section from a new file, in each system that counts its group."""
    if event.current and event.twins().exists():
        open_new_version(actor, event)
    start_version(actor, event, group.reading, group.files)


def earlier_upload(
    actor: Actor, groups: Sequence[GroupUpload], systems: Sequence[str], is_read_differently: bool
) -> Tournament | None:
    """Returns the user's unsent tournament that was made of just these groups, in these systems.

    With `is_read_differently`, the same file may hold other results, so those are compared too.
    """
    reports = {
        source_digest(each.files, each.reading.section): each.reading.report for each in groups
    }
    wanted = {
        (digest, system)
        for digest, report in reports.items()
        for system in systems or [report.system or ""]
    }
    same_source = sections_for(actor).filter(
        state=Section.State.DRAFT, arbiter=actor.user, submissions__source_digest__in=reports
    )
    for tournament in Tournament.objects.filter(pk__in=same_source.values("tournament")):
        drafts = open_drafts(actor, tournament)
        if {(draft.source_digest, draft.section.system) for draft in drafts} != wanted:
            continue
        if not is_read_differently or all(
            draft.report.players == reports[draft.source_digest].players
            and draft.report.games == reports[draft.source_digest].games
            for draft in drafts
        ):
            return tournament
    return None


def redirect_to_next_step(actor: Actor, tournament: Tournament) -> HttpResponse:
    """Leads to a lone section's page. Several go to "Who is who", if anyone is unidentified."""
    drafts = open_drafts(actor, tournament)
    if len(drafts) == 1:
        return redirect("arbiter:event", drafts[0].section_id)
    if any(len(draft.links) < len(draft.report.players) for draft in drafts):
        return redirect("arbiter:who", drafts[0].section_id)
    return redirect("arbiter:tournament", tournament.pk)
