"""Reads the records that a batch's entries may belong to, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from players.clubs.spellings import club_key
from players.matching.by_id import ClaimedId
from players.matching.details import PlayerDetails, read_details
from players.matching.evidence.near_names import meeting_keys, slip_keys
from players.matching.evidence.profiles import Profile, Sighting, if_known
from players.merged import kept_ids, kept_ids_by_record
from players.models import Appearance, ClubSpelling, Player, SearchKey
from players.names import fold, sounds, split_scripts
from players.search.index import WHOLE_NAME


def read_records(entries: Collection[Profile], also: Iterable[int]) -> dict[int, Profile]:
    """Returns profiles by the kept record's id: those like an entry, and those in `also`."""
    found = {*also, *_by_name(entries), *_by_birth_date(entries), *_by_club(entries)}
    return read_profiles(found)


def read_profiles(player_ids: Iterable[int]) -> dict[int, Profile]:
    """Returns those players' profiles by the kept record's id, with what merged records add."""
    owners = kept_ids_by_record(kept_ids(player_ids).values())
    profiles = {pk: Profile(player_id=pk) for pk in sorted(set(owners.values()))}
    for record in read_details(Player.objects.filter(id__among=owners)):
        profile = profiles[owners[record.id]]
        profile.names |= {record.name}
        if record.merged_into is None:
            profile.sexes = if_known(record.sex)
            profile.births = if_known(record.birth)
            profile.regions = if_known(record.home__path)
            if record.fide_id or record.fmjd_id:
                profile.ids = _outside_ids(record)
    _add_appearances(profiles, owners)
    return profiles


def _outside_ids(record: PlayerDetails) -> frozenset[ClaimedId]:
    ids = [ClaimedId.of("fide_id", record.fide_id), ClaimedId.of("fmjd_id", record.fmjd_id)]
    return frozenset(claim for claim in ids if claim.value)


def _by_name(entries: Collection[Profile]) -> set[int]:
    """Finds the same sound, and names that an approved event has tied to a player."""
    names = {name for entry in entries for name in entry.names}
    keys = {key for name in names for key in _search_keys(name)}
    by_sound = SearchKey.objects.filter(key__among=keys).values_list("player", flat=True)
    earlier = Appearance.objects.filter(other_name__among=names).values_list("player", flat=True)
    return {*by_sound, *earlier}


def _search_keys(name: str) -> set[str]:
    """Returns the keys under which the index has every name that is, or sounds like, this one."""
    spellings = set()
    for part in split_scripts(name):
        spellings |= {fold(part), *sounds(part)}
    return {WHOLE_NAME + spelling for spelling in spellings}


def _by_birth_date(entries: Collection[Profile]) -> set[int]:
    dates = {birth for entry in entries for birth in entry.births if len(birth) > 4}
    born_then = Player.objects.filter(birth_date__among=dates)
    return set(born_then.values_list("id", flat=True))


def _by_club(entries: Collection[Profile]) -> set[int]:
    """Finds near names among the players of each entry's own club."""
    wanted = {key for entry in entries for key in meeting_keys(entry)}
    clubs = {club_key(club) for entry in entries for club in entry.clubs}
    rows = Appearance.objects.filter(spelling__key__among=clubs)
    members = rows.values_list("player", "player__name", "spelling__key").distinct()
    return {
        player
        for player, name, club in members.iterator(5000)
        if any(f"{slip}@{club}" in wanted for slip in slip_keys(name))
    }


def _add_appearances(profiles: dict[int, Profile], owners: dict[int, int]) -> None:
    appearances = Appearance.objects.filter(player__among=owners)
    spellings = defaultdict(set)
    of_their_clubs = ClubSpelling.objects.filter(club__in=appearances.values("spelling__club"))
    for club, spelling in of_their_clubs.values_list("club", "text"):
        spellings[club].add(spelling)

    rows = appearances.values_list(
        "player",
        "other_name",
        "spelling__club",
        "spelling__text",
        "event",
        "event_name",
        "start",
        "end",
        "earliest_birth_year",
        named=True,
    )
    for row in rows.iterator(5000):
        profile = profiles[owners[row.player]]
        if row.other_name:
            profile.names |= {row.other_name}
        profile.clubs |= spellings[row.spelling__club]
        if row.event:
            sighting = Sighting(
                key=None,
                title=row.event_name,
                start=row.start,
                end=row.end,
                club=row.spelling__text or "",
                earliest_birth_year=row.earliest_birth_year,
                event=row.event,
            )
            profile.sightings.append(sighting)
