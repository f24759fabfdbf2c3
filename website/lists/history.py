"""A system's past lists, and a list's revisions and errata, as far as they are public.

A checksum over unsigned entries would let a patient visitor find one by trial. So until a list is
public in whole, its public checksum covers the public entries only.
"""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from players.privacy.public import PublicPlayer, public_players
from publication.models import Erratum
from publication.sign_off import Publicity
from ratings.models import Revision
from ratings.storage.homes import home_paths
from ratings.storage.lists import changes_in, numbered_revisions
from ratings.storage.tally import EntryChanges, EntryFigures, Tally
from website.events.public_event import PublicEvent, events_by_id
from website.lists.public_list import ListArchive, PublicList


class ListSummary(NamedTuple):
    """A list in its latest revision. It has no count or checksum until it is public in whole."""

    date: date
    is_opening: bool
    revision: int
    is_public: bool
    is_whole: bool
    players: int | None
    checksum: str | None


class PublicRevision(NamedTuple):
    """One numbered revision of a list. The original has no cause."""

    number: int
    issued_at: datetime
    checksum: str
    cause: str
    event: PublicEvent | None


class ErratumRow(NamedTuple):
    """What a revision did to one player. None is no entry, or one that is not public."""

    player: PublicPlayer
    before: EntryFigures | None
    after: EntryFigures | None


def summarise_lists(archive: ListArchive) -> list[ListSummary]:
    """Returns a summary of each of a system's lists, newest first."""
    summaries = []
    for rating_list in reversed(archive.lists):
        revision = archive.latest_revision(rating_list)
        publicity = archive.publicity[rating_list]
        summary = ListSummary(
            date=rating_list.date,
            is_opening=rating_list.is_opening,
            revision=revision.number,
            is_public=bool(publicity.ceilings),
            is_whole=publicity.is_whole,
            players=revision.active + revision.inactive if publicity.is_whole else None,
            checksum=revision.checksum if publicity.is_whole else None,
        )
        summaries.append(summary)
    return summaries


def public_revisions(original: PublicList) -> list[PublicRevision]:
    """Returns a list's revisions, oldest first, given its first one."""
    revisions = list(numbered_revisions(original.rating_list).values())
    errata = Erratum.objects.filter(revision__in=revisions).select_related("correction")
    corrections = {erratum.revision_id: erratum.correction for erratum in errata}
    events = events_by_id(each.section_id for each in corrections.values() if each.section_id)
    described = []
    for revision, checksum in zip(revisions, _public_checksums(original, revisions), strict=True):
        correction = corrections.get(revision.pk)
        event_id = correction.section_id if correction else None
        described.append(
            PublicRevision(
                number=revision.number,
                issued_at=revision.issued_at,
                checksum=checksum,
                cause=correction.get_kind_display() if correction else "",
                event=events.get(event_id) if event_id else None,
            )
        )
    return described


def _public_checksums(original: PublicList, revisions: list[Revision]) -> list[str]:
    if original.publicity.is_whole:
        return [revision.checksum for revision in revisions]
    tally = Tally(original.checksum)
    checksums = []
    for revision in revisions:
        tally.apply(_public_changes(revision, original.publicity))
        checksums.append(tally.checksum)
    return checksums


class PublicErratum:
    """The public entries that a revision changed."""

    def __init__(self, public_list: PublicList) -> None:
        revision = numbered_revisions(public_list.rating_list)[public_list.revision.number]
        self._changes = _public_changes(revision, public_list.publicity)
        # Highest rated first. The second sort keeps equal ratings in order of id.
        self.player_ids = sorted(sorted(self._changes), key=self._higher_rating, reverse=True)

    def rows(self, player_ids: Sequence[int]) -> list[ErratumRow]:
        """Returns the rows for a page of `player_ids`."""
        players = public_players(player_ids)
        rows = []
        for player_id in player_ids:
            before, after = self._changes[player_id]
            rows.append(
                ErratumRow(players[player_id], EntryFigures.of(before), EntryFigures.of(after))
            )
        return rows

    def _higher_rating(self, player_id: int) -> int:
        return max(entry.rating or 0 for entry in self._changes[player_id] if entry)


def _public_changes(revision: Revision, publicity: Publicity) -> EntryChanges:
    """Returns a revision's changes, with None for each entry that is not signed off."""
    changes = changes_in(revision)
    if publicity.is_whole:
        return changes
    homes = home_paths([revision.rating_list], changes)[revision.rating_list_id]
    return signed_changes(changes, publicity, homes)


def signed_changes(
    changes: EntryChanges, publicity: Publicity, homes: Mapping[int, str]
) -> EntryChanges:
    """Returns the changes that have a public side. `homes` has each player's path."""
    public: EntryChanges = {}
    for player, (before, after) in changes.items():
        if before and not publicity.shows(homes[player], before.rating):
            before = None
        if after and not publicity.shows(homes[player], after.rating):
            after = None
        if before or after:
            public[player] = (before, after)
    return public
