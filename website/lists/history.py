"""A list's revisions and errata, as far as they are public.

A checksum over unsigned entries would let a patient visitor find one by trial. So until a list is public in whole,
its public checksum covers the public entries only.
"""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from players.models import Player
from players.privacy import PublicPlayer, public_players
from publication.models import Erratum
from publication.sign_off import Publicity
from rating_engine.values import PlayerEntry
from ratings.models import RatingList, Revision
from ratings.storage.lists import changes_in, numbered_revisions
from ratings.storage.tally import Changes, Printed, Tally
from website.events.public_event import PublicEvent, events_by_id
from website.lists.public_list import ListArchive, PublicList


class Version(NamedTuple):
    """One numbered revision of a list. The original has no cause."""

    number: int
    issued_at: datetime
    checksum: str
    cause: str
    event: PublicEvent | None


class Archived(NamedTuple):
    """A list in its latest revision. Until it is public in whole, it has no count and no checksum here."""

    date: date
    is_opening: bool
    revision: int
    is_public: bool
    is_whole: bool
    players: int | None
    checksum: str | None


class Amendment(NamedTuple):
    """None is no entry, or one that is not public."""

    player: PublicPlayer
    before: Printed | None
    after: Printed | None


def archive_of(shelf: ListArchive) -> list[Archived]:
    """Newest first."""
    return [
        _archived(each, shelf.latest_revision(each), shelf.publicity[each])
        for each in reversed(shelf.lists)
    ]


def _archived(rating_list: RatingList, revision: Revision, publicity: Publicity) -> Archived:
    totals = (
        (revision.active + revision.inactive, revision.checksum)
        if publicity.is_whole
        else (None, None)
    )
    return Archived(
        rating_list.date,
        rating_list.is_opening,
        revision.number,
        bool(publicity.ceilings),
        publicity.is_whole,
        *totals,
    )


def versions_of(original: PublicList) -> list[Version]:
    """Oldest first, given the list's first revision."""
    revisions = numbered_revisions(original.rating_list)
    errata = Erratum.objects.filter(revision__in=revisions).select_related("correction")
    corrections = {erratum.revision_id: erratum.correction for erratum in errata}
    events = events_by_id(each.tournament_id for each in corrections.values() if each.tournament_id)
    versions = []
    for revision, checksum in zip(revisions, _checksums(original, revisions), strict=True):
        correction = corrections.get(revision.pk)
        cause = correction.get_kind_display() if correction else ""
        event = events.get(correction.tournament_id or 0) if correction else None
        versions.append(Version(revision.number, revision.issued_at, checksum, cause, event))
    return versions


def _checksums(original: PublicList, revisions: list[Revision]) -> list[str]:
    if original.publicity.is_whole:
        return [revision.checksum for revision in revisions]
    tally = Tally()
    tally.total = int(original.checksum, 16)
    checksums = []
    for revision in revisions:
        tally.apply(public_changes(revision, original.publicity))
        checksums.append(tally.as_fields()["checksum"])
    return checksums


def public_changes(revision: Revision, publicity: Publicity) -> Changes:
    changes = changes_in(revision)
    if publicity.is_whole:
        return changes
    homes = dict(Player.objects.filter(pk__among=changes).values_list("pk", "home__path"))

    def if_public(player: int, entry: PlayerEntry | None) -> PlayerEntry | None:
        return entry if entry and publicity.shows(homes[player], entry.rating) else None

    shown = {
        player: (if_public(player, old), if_public(player, new))
        for player, (old, new) in changes.items()
    }
    return {player: pair for player, pair in shown.items() if any(pair)}


def erratum_of(
    shown: PublicList,
) -> list[tuple[int, tuple[PlayerEntry | None, PlayerEntry | None]]]:
    """The public entries that this revision changed, highest rated first. `amendments` names a page of them."""
    began = (
        shown.rating_list.revisions.filter(number=shown.revision.number)
        .defer("counts")
        .earliest("layer")
    )
    changes = public_changes(began, shown.publicity)
    return sorted(
        changes.items(),
        key=lambda item: (-max(each.rating or 0 for each in item[1] if each), item[0]),
    )


def amendments(
    changes: Iterable[tuple[int, tuple[PlayerEntry | None, PlayerEntry | None]]],
) -> list[Amendment]:
    by_player = dict(changes)
    players = public_players(by_player)
    return [
        Amendment(players[key], Printed.of(old), Printed.of(new))
        for key, (old, new) in by_player.items()
    ]
