"""The corrections of rules G22: a suspension that reaches issued lists, and annulling games."""

import msgspec
from django.db.models import F
from django.utils import timezone

from accounts.actors import Actor
from common.findings import Refusal, text
from players.models import Annulment, Player
from publication.corrections.facts import player_to_correct
from publication.corrections.inputs import AuditSubject, HistoryEditor, approvals_of, entrant_in
from publication.corrections.requests import Annul, Suspend
from publication.suspending import rank_changes, save_suspension, summary_of
from rating_engine.values import NOT_RATED, Game
from ratings.approval.approving import save_event
from ratings.models import Approval, Revision, checksum_of
from ratings.storage.lists import revise_ranks
from ratings.systems import lock_systems
from tournaments.access import lock_section
from tournaments.entrants.identities import identities_of
from tournaments.models import Section, Submission, as_json
from tournaments.powers import obstacle_in_system
from tournaments.submissions.drafts import copy_version
from tournaments.submissions.history import notify_arbiter


def correct_ranks(editor: HistoryEditor, request: Suspend) -> AuditSubject:
    """Stores a suspension, and gives a revision to each issued list whose ranks it changes."""
    player = save_suspension(editor.actor, request, editor.reason)
    editor.to_rerank.append(player)
    return AuditSubject.of_player(player, summary_of(request))


def rerank(actor: Actor, player: Player) -> list[Revision]:
    """Revises each issued list on which the player's rank does not agree with the suspensions."""
    revisions = []
    for rating_list, unranked in rank_changes(player):
        actor.require_officer(rating_list.system, actor.authority_path)
        obstacle = obstacle_in_system(actor, rating_list.system)
        if obstacle:
            message = text(
                "This would change the ranks on the list of %(date)s. %(obstacle)s",
                date=rating_list.date,
                obstacle=obstacle,
            )
            raise Refusal(message)
        revisions.append(revise_ranks(rating_list, unranked))
    return revisions


def annul_games(editor: HistoryEditor, request: Annul) -> AuditSubject:
    """Marks a player's games as not to be rated, in each approved event that starts in the span.

    In any other report of those days, the games are a breach from now on.
    """
    lock_systems()
    player = player_to_correct(editor.actor, request.player)
    in_span = approvals_of(player.pk).filter(start__range=(request.first_day, request.last_day))
    for approval in in_span:
        entrant = entrant_in(approval, player.pk)
        assert entrant is not None
        _annul_in_event(editor, approval, entrant.no)
    facts = {"id": player.number, "first": request.first_day, "last": request.last_day}
    if not editor.replaced.events and not _is_in_waiting_report(player, request):
        message = text(
            "%(id)s has no game to annul in events that start from %(first)s to %(last)s.", **facts
        )
        raise Refusal(message)
    Annulment.objects.create(player=player, first_day=request.first_day, last_day=request.last_day)
    summary = text("Annulled the games of %(id)s from %(first)s to %(last)s.", **facts)
    return AuditSubject.of_player(player, summary)


def _is_in_waiting_report(player: Player, request: Annul) -> bool:
    waiting = Submission.objects.filter(
        section__state__in=[Section.State.SUBMITTED, Section.State.RETURNED],
        section__current=F("pk"),
        section__start__range=(request.first_day, request.last_day),
    )
    return any(
        identity.player == player
        for submission in waiting.select_related("section")
        for identity in identities_of(submission).values()
    )


def _annul_in_event(editor: HistoryEditor, approval: Approval, no: int) -> None:
    """Marks the entrant's games. The approval's facts, decisions and waivers all stand."""
    games = [_annulled(game, no) for game in approval.event.games]
    if games == approval.event.games:
        return
    editor.require_correcting(approval)
    editor.replaced.events[approval.pk] = approval.event_json
    editor.note_event(approval)
    _add_marked_version(editor, approval, no)
    save_event(approval, approval.event.replace(games=games))
    editor.note_event(approval)

    section = approval.section
    version = approval.submission.version
    heading = text("Corrected: %(event)s", event=section.name)
    body = text(
        "Corrected %(event)s with version %(version)s.", event=section.name, version=version
    )
    notify_arbiter(section, f"corrected:{version}", heading, body)


def _annulled(game: Game, no: int) -> Game:
    if no in (game.white, game.black) and not game.excluded:
        return game.replace(excluded=NOT_RATED)
    return game


def _add_marked_version(editor: HistoryEditor, approval: Approval, no: int) -> None:
    """Marks the games in the report too, since crosstables and later corrections start from it."""
    section = lock_section(editor.actor, approval.pk)
    if section.draft():
        message = text(
            "Event %(id)s, %(event)s, has an unfinished correction. Finish or discard it first.",
            id=approval.pk,
            event=approval.name,
        )
        raise Refusal(message)
    version = copy_version(editor.actor, section)
    games = [
        msgspec.structs.replace(game, rated=False)
        if game.played and no in (game.white, game.black)
        else game
        for game in version.report.games
    ]
    version.report = msgspec.structs.replace(version.report, games=games)
    version.report_json = as_json(version.report)
    version.sample = approval.submission.sample
    version.submitted_at = timezone.now()
    version.submitted_by = editor.actor.user
    version.save()
    section.current = version
    section.save(update_fields=["current"])
    approval.submission = version
    approval.report_checksum = checksum_of(version.report_json)
