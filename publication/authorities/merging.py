"""Merging an authority into another, which takes its players, events and the places below it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import ManyToOneRel
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.models import Authority, Invitation, User
from accounts.places.authorities import lock_authority, matching
from common.findings import Refusal, text
from players.list_facts import log_edit
from players.storing import lock_register
from publication.authorities.moving import move, outdate_public_copies, require_officer_above
from publication.authorities.regions import players_ever_in, regions_kept
from publication.models import SignOff
from publication.sign_off import publicity_of
from ratings.models import ListEntry, RatingList
from ratings.storage.homes import entry_home
from ratings.systems import lock_systems


class ShownRating(NamedTuple):
    player: int
    rating: int | None


@transaction.atomic
def merge_authorities(actor: Actor, dropped: Authority, kept: Authority) -> None:
    """Merges `dropped` into `kept`. Refuses if that would show or hide any rating."""
    lock_systems()
    lock_register()
    dropped = lock_authority(dropped)
    kept = lock_authority(kept)
    require_officer_above(actor, dropped)
    actor.require_officer(path=kept.path)
    if f"{kept.path}/".startswith(f"{dropped.path}/"):
        raise Refusal(text("An authority cannot be merged into itself, or into one below it."))

    players = players_ever_in(dropped, kept)
    public_before = _public_entries(players)
    with regions_kept(dropped, kept, players):
        _merge(dropped, kept)
    log_edit(players)
    public_after = _public_entries(players)
    changed = [each for each, public in public_before.items() if public != public_after[each]]
    if changed:
        raise Refusal(
            text(
                "The two are not signed off alike, so merging would show or hide ratings on the "
                "lists of %(dates)s. First sign those off for both, or for one above both.",
                dates=", ".join(sorted(str(rating_list.date) for rating_list in changed)),
            )
        )
    summary = text("Merged the authority %(old)s into %(new)s", old=dropped.path, new=kept)
    subject = f"authority:{kept.pk}"
    audit.record(actor, "merge_authority", summary, subject=subject, authority_path=kept.path)
    outdate_public_copies(kept)


def _merge(dropped: Authority, kept: Authority) -> None:
    _check_pair(dropped, kept)
    dropped.became = kept
    dropped.parent = None
    dropped.save()
    for child in dropped.children.all():
        namesakes = matching(child.name, list(kept.children.all()))
        if len(namesakes) == 1:
            _merge(lock_authority(child), namesakes[0])
        else:
            move(lock_authority(child), kept, child.name)
    for relation in Authority._meta.get_fields(include_hidden=True):
        # A sign-off is never changed. It counts for the authority that its signer became.
        if isinstance(relation, ManyToOneRel) and relation.related_model is not SignOff:
            field = relation.field.name
            rows = relation.field.model._base_manager.filter(**{field: dropped})
            rows.update(**{field: kept})


def _check_pair(dropped: Authority, kept: Authority) -> None:
    """Refuses a merge that would name a school's events, or widen someone's powers."""
    is_known_unit = dropped.level == Authority.Level.UNIT and not dropped.awaits_level
    if is_known_unit and kept.level != Authority.Level.UNIT:
        raise Refusal(
            text("%(path)s is a unit, and can be merged only into a unit.", path=dropped.path)
        )
    users = User.objects.filter(authority=dropped, is_active=True)
    invitations = Invitation.objects.filter(authority=dropped, expires_at__gt=timezone.now())
    names = [str(user) for user in users] + [invitation.name for invitation in invitations]
    if names:
        raise Refusal(
            text(
                "%(path)s has accounts or invitations: %(names)s. First move or end them under "
                "People, so that nobody gains powers by the merge.",
                path=dropped.path,
                names=", ".join(names),
            )
        )


def _public_entries(players: set[int]) -> dict[RatingList, set[ShownRating]]:
    """Returns these players' public entries, in any revision, on each partly signed list."""
    public = {}
    for rating_list, publicity in publicity_of(RatingList.objects.all()).items():
        if publicity.ceilings and not publicity.is_whole:
            entries = ListEntry.objects.filter(rating_list=rating_list, player__among=players)
            rows = entries.values_list("player", "rating", entry_home("path"))
            public[rating_list] = {
                ShownRating(player, rating)
                for player, rating, home in rows
                if publicity.shows(home, rating)
            }
    return public
