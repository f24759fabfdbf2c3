"""Suspending a player, and amending or lifting a suspension (rules G22).

One that would change the ranks of an issued list is a correction: see `corrections.suspensions`.
"""

from typing import NamedTuple

from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority
from common.findings import Refusal, Text, text
from players.facts.cells import refuse_identity_card
from players.merged import with_merged_ids
from players.models import Player, Suspension
from publication.corrections.facts import player_to_correct
from publication.corrections.requests import Suspend
from ratings.models import RatingList
from ratings.storage.lists import latest_revision, read_player_entries, unranked_among
from ratings.systems import lock_systems


class UnrankedChange(NamedTuple):
    """Who should have no rank on an issued list: their ratings, by player."""

    rating_list: RatingList
    unranked: dict[int, int]


class ReachesIssuedLists(Refusal):
    """The change would alter an issued list, so it must be previewed as a correction."""

    def __init__(self) -> None:
        super().__init__(text("This changes the ranks on an issued list, so it is a correction."))


@transaction.atomic
def suspend(actor: Actor, request: Suspend, reason: str) -> None:
    """Stores a new or changed suspension that leaves every issued list as it is."""
    player = save_suspension(actor, request, reason)
    if rank_changes(player):
        raise ReachesIssuedLists
    audit.record(
        actor,
        "suspend",
        summary_of(request),
        subject=f"player:{player.number}",
        authority_path=player.home.path,
        reason=reason,
    )


def save_suspension(actor: Actor, request: Suspend, reason: str) -> Player:
    """Checks and stores the suspension, in the caller's transaction. Returns its player."""
    lock_systems()  # So that no list is issued meanwhile.
    player = player_to_correct(actor, request.player)
    if not reason.strip():
        raise Refusal(text("Give a reason."))
    refuse_identity_card(reason)
    if request.last_day < request.first_day:
        raise Refusal(text("The last day cannot be before the first."))
    if request.lifted_on and not request.first_day <= request.lifted_on <= request.last_day:
        raise Refusal(text("A suspension can be lifted only from one of its own days."))

    suspension = Suspension(player=player, reason=reason)
    if request.suspension is not None:
        suspension = _suspension_to_change(actor, player, request.suspension)
    suspension.first_day = request.first_day
    suspension.last_day = request.last_day
    suspension.lifted_on = request.lifted_on
    suspension.authority = Authority.objects.get(path=actor.authority_path)
    suspension.save()
    return player


def suspensions_of(player: Player) -> list[Suspension]:
    """Returns the player's suspensions, with those of merged records, the latest first."""
    own = Suspension.objects.filter(player__among=with_merged_ids(player.pk))
    return list(own.select_related("authority").order_by("-first_day", "-pk"))


def rank_changes(player: Player) -> list[UnrankedChange]:
    """Returns the issued lists on which the player's rank does not agree with the suspensions."""
    entries = read_player_entries(player.pk, RatingList.objects.order_by("system", "date"))
    changes = []
    for rating_list, entry in entries.items():
        stored = latest_revision(rating_list).unranked
        others = {other: rating for other, rating in stored.items() if other != player.pk}
        unranked = others | unranked_among({player.pk: entry}, rating_list.date)
        if unranked != stored:
            changes.append(UnrankedChange(rating_list, unranked))
    return changes


def summary_of(request: Suspend) -> Text:
    facts = {"id": request.player, "first": request.first_day, "last": request.last_day}
    if request.lifted_on:
        return text(
            "The suspension of %(id)s from %(first)s to %(last)s is lifted from %(day)s.",
            day=request.lifted_on,
            **facts,
        )
    return text("%(id)s is suspended from %(first)s to %(last)s.", **facts)


def _suspension_to_change(actor: Actor, player: Player, pk: int) -> Suspension:
    for suspension in suspensions_of(player):
        if suspension.pk == pk and actor.covers(suspension.authority.path):
            return suspension
    raise Refusal(text("Only its own authority, or one above, can change a suspension."))
