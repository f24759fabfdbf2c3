"""Transfers (rules G21): one authority releases a player, and the other accepts.

Either may start. An officer above both needs nobody's agreement.
"""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority, Permission, User
from accounts.notices import notify
from accounts.places.authorities import lock_authority
from common.findings import Refusal, Text, text
from players.edition import raise_edition
from players.facts.cells import refuse_identity_card
from players.models import Player, Transfer
from players.register import merged_message
from players.storing import EditedPlayer, apply_facts, lock_register, update_players

State = Transfer.State
# Spelt out, since `reverse` would make every command import every page. A test keeps it true.
TRANSFERS_PAGE = "/desk/register/transfers/"


def transfers_of(actor: Actor) -> QuerySet[Transfer]:
    """Returns the transfers to or from the actor's authority, the latest first."""
    involved = actor.covering("old_home__path") | actor.covering("new_home__path")
    transfers = Transfer.objects.filter(involved, player__merged_into=None)
    return transfers.select_related("player__home", "old_home", "new_home").order_by("-pk")


def awaiting_answer(actor: Actor) -> QuerySet[Transfer]:
    """Returns the transfers that the actor can agree to or decline."""
    if not actor.holds(Permission.REGISTER):
        return Transfer.objects.none()
    to_accept = Q(state=State.RELEASED) & actor.covering("new_home__path")
    to_release = Q(state=State.REQUESTED) & actor.covering("old_home__path")
    return transfers_of(actor).filter(to_accept | to_release)


def may_answer(actor: Actor, transfer: Transfer) -> bool:
    """Says whether the actor is on the side that has yet to agree."""
    awaited = transfer.new_home if transfer.state == State.RELEASED else transfer.old_home
    return actor.covers(awaited.path)


@transaction.atomic
def start_transfer(actor: Actor, number: str, new_home: Authority, reason: str) -> Transfer:
    """Releases or asks for a player. If the actor covers both homes, it moves the player now."""
    actor.require(Permission.REGISTER, path=actor.authority_path)
    lock_register()
    new_home = lock_authority(new_home)
    player = Player.objects.select_related("home", "merged_into").filter(number=number).first()
    if player is None:
        raise Refusal(text("Nobody in the register has the number %(id)s.", id=number))
    releases = actor.covers(player.home.path)
    accepts = actor.covers(new_home.path)
    if not (releases or accepts):
        raise Refusal(text("Either the player or the new home must be within your authority."))
    _check_move(player, new_home)
    reason = reason.strip()
    if not reason:
        raise Refusal(text("Give a reason."))
    refuse_identity_card(reason)

    transfer = Transfer(
        player=player, old_home=player.home, new_home=new_home, reason=reason, user=actor.user
    )
    if releases and accepts:
        _complete(actor, transfer)
        return transfer
    if player.transfers.filter(state__in=Transfer.OPEN_STATES).exists():
        raise Refusal(text("A transfer of %(id)s is already awaiting an answer.", id=number))
    if releases:
        summary = text("%(id)s was released, and awaits acceptance.", id=number)
        _save(actor, transfer, State.RELEASED, summary)
    else:
        summary = text("A transfer of %(id)s was requested, and awaits release.", id=number)
        _save(actor, transfer, State.REQUESTED, summary)
    return transfer


@transaction.atomic
def agree_to_transfer(actor: Actor, pk: int) -> None:
    """Gives the release or acceptance that a transfer lacks, which moves the player."""
    transfer = _lock_open_transfer(actor, pk)
    if not may_answer(actor, transfer):
        raise Refusal(text("The other authority must agree to this transfer."))
    _check_move(transfer.player, transfer.new_home)
    _complete(actor, transfer)


@transaction.atomic
def stop_transfer(actor: Actor, pk: int) -> None:
    """Declines a transfer or, for the side that started it, cancels it."""
    transfer = _lock_open_transfer(actor, pk)
    number = transfer.player.number
    if may_answer(actor, transfer):
        summary = text("The transfer of %(id)s was declined.", id=number)
        _save(actor, transfer, State.DECLINED, summary)
    else:
        summary = text("The transfer of %(id)s was cancelled.", id=number)
        _save(actor, transfer, State.CANCELLED, summary)


def _lock_open_transfer(actor: Actor, pk: int) -> Transfer:
    actor.require(Permission.REGISTER, path=actor.authority_path)
    lock_register()
    transfer = transfers_of(actor).filter(pk=pk).first()
    if transfer is None:
        raise PermissionDenied
    if transfer.state not in Transfer.OPEN_STATES:
        raise Refusal(text("This transfer is no longer awaiting an answer."))
    return transfer


def _check_move(player: Player, new_home: Authority) -> None:
    if player.merged_into:
        raise Refusal(merged_message(player))
    if player.home == new_home:
        raise Refusal(text("That is already the home of %(id)s.", id=player.number))


def _complete(actor: Actor, transfer: Transfer) -> None:
    player = transfer.player
    changes = apply_facts(player, {"home_id": transfer.new_home_id})
    update_players(actor, [EditedPlayer(player, changes)], transfer.reason)
    _save(actor, transfer, State.DONE, text("%(id)s was transferred.", id=player.number))
    raise_edition()


def _save(actor: Actor, transfer: Transfer, state: str, summary: Text) -> None:
    """Stores the new state, and tells the audit log and the officers on both sides."""
    transfer.state = state
    transfer.save()
    old_home = transfer.old_home
    new_home = transfer.new_home
    # Public paths only: the other side may not know the player's school.
    route = text(
        "From %(old)s to %(new)s.",
        old=old_home.public_path or text("National office"),
        new=new_home.public_path or text("National office"),
    )
    paths = {home.path for home in (old_home, new_home)}
    for path in sorted(paths):
        audit.record(
            actor,
            "transfer",
            text("%(summary)s %(route)s", summary=summary, route=route),
            subject=f"player:{transfer.player.number}",
            authority_path=path,
            reason=transfer.reason,
        )
    officers = {officer for path in paths for officer in _nearest_officers(path)}
    others = [officer for officer in officers if officer != actor.user]
    notify(others, f"transfer:{transfer.pk}:{state}", summary, route, TRANSFERS_PAGE)


def _nearest_officers(path: str) -> list[User]:
    """Returns those who keep the register at this authority, or else at the nearest above it."""
    active = User.objects.filter(role=User.Role.OFFICER, is_active=True)
    keepers = [
        officer
        for officer in active.select_related("authority")
        if Permission.REGISTER in officer.permissions and Actor.of(officer).covers(path)
    ]
    nearest = max((officer.authority.path for officer in keepers), key=len, default="")
    return [officer for officer in keepers if officer.authority.path == nearest]
