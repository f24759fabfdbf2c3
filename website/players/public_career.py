"""What the public may know of a player's ratings. Whatever is withheld is left out here, so no caller can show it."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from players.merged import kept_ids
from players.privacy import PublicPlayer, public_player, public_players
from publication.sign_off import publicity_of
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from rating_engine.values import ACTIVE, FORFEIT, UNRATED, Result
from ratings.careers import Career, PlayedEvent, record_of
from ratings.explanations import Explanation, explain_entry
from ratings.models import EventResult, RatingList, Revision
from ratings.storage.lists import ranks
from website.disclosure import Disclosure, Seats
from website.events.public_event import PublicEvent, events_by_id

WITHHELD = "withheld"


class Entry(NamedTuple):
    """A player on one list. One that is not signed off has the status `WITHHELD` and no figure."""

    date: datetime.date
    status: str
    working: Explanation
    rating: int | None = None
    change: int | None = None  # Since the list before, if both ratings are public.
    games: int | None = None
    last_played: datetime.date | None = None
    rule: str = ""
    is_new: bool = False


class Appearance(NamedTuple):
    event: PublicEvent
    no: int
    games: int  # Played, whether or not they counted.
    halves: int
    pending: bool
    provisional: bool
    result: Result | None  # None while it is withheld.


class PublicCareer(NamedTuple):
    """A player in one system."""

    system: str
    current: Entry | None  # On the latest list.
    entries: list[Entry]  # Latest first, like the events.
    events: list[Appearance]
    outlook: Outlook | None  # None also while it rests on a withheld figure.
    outlook_working: Explanation | None

    @property
    def pending(self) -> list[Appearance]:
        return [each for each in self.events if each.pending]

    @property
    def last_published(self) -> Entry | None:
        return next((each for each in self.entries if each.rating is not None), None)


def find_player(number: str) -> PublicPlayer | None:
    """A merged record's number gives the record that was kept."""
    player = public_player(number)
    if player is None or player.merged_into_id is None:
        return player
    kept = kept_ids([player.id])[player.id]
    return public_players([kept])[kept]


def profiles_of(player: PublicPlayer) -> list[PublicCareer]:
    return [profile for system in RULEBOOKS if (profile := profile_of(player, system))]


def profile_of(player: PublicPlayer, system: str) -> PublicCareer | None:
    if (record := record_of(player.id, system)) is None:
        return None
    disclosure = Disclosure(record.calendar)
    seats = _opponents(record.events) if disclosure.partly_signed else {}
    disclosure.consider(
        {player.id, *(other for event in seats.values() for other in event.values() if other)}
    )
    shown = events_by_id(each.approval.pk for each in record.events) if record.events else {}
    for played in record.events:
        played.approval.name = shown[played.approval.pk].name  # The workings quote it.
    events = [
        _appearance(each, shown[each.approval.pk], disclosure, seats)
        for each in reversed(record.events)
    ]
    entries = [
        _entry(player.id, rating_list, record, disclosure, events)
        for rating_list, standing in reversed(record.standings.items())
        if standing.status != UNRATED
    ]
    if not entries and not events and not (record.current and record.current.memory.pool):
        return None
    latest = record.calendar.latest
    current = entries[0] if entries and latest and entries[0].date == latest.date else None
    rests_on_secret = disclosure.hides_entry(player.id, latest) or any(
        each.pending and each.result is None for each in events
    )
    if rests_on_secret or (outlook := record.outlook) is None:
        return PublicCareer(system, current, entries, events, None, None)
    working = explain_entry(system, outlook.expected, outlook.list_date, record.events)
    return PublicCareer(system, current, entries, events, outlook, working)


def rank_on(revision: Revision, entry: Entry) -> int | None:
    """None until the whole list is signed off, since a rank counts the ratings above it."""
    return (
        ranks(revision).get(entry.rating or 0)
        if entry.status == ACTIVE and is_wholly_public(revision)
        else None
    )


def is_wholly_public(revision: Revision) -> bool:
    return publicity_of([revision.rating_list])[revision.rating_list].is_whole


def _opponents(events: Sequence[PlayedEvent]) -> Mapping[int, Seats]:
    met = {
        (each.approval.pk, opponent) for each in events for _, opponent, _, _ in each.result.counted
    }
    rows = EventResult.objects.filter(
        approval__among={pk for pk, _ in met}, no__among={no for _, no in met}
    )
    seats: dict[int, dict[int, int | None]] = defaultdict(dict)
    for event, no, player in rows.values_list("approval", "no", "player") if met else ():
        if (event, no) in met:
            seats[event][no] = player
    return seats


def _appearance(
    played: PlayedEvent, event: PublicEvent, disclosure: Disclosure, seats: Mapping[int, Seats]
) -> Appearance:
    approval, result, pending, provisional = played
    scores = [
        halves for _, _, halves, why in (*result.counted, *result.uncounted) if why != FORFEIT
    ]
    hidden = disclosure.hides_result(result, approval, seats.get(approval.pk, {}))
    return Appearance(
        event, result.no, len(scores), sum(scores), pending, provisional, None if hidden else result
    )


def _entry(
    player: int,
    rating_list: RatingList,
    record: Career,
    disclosure: Disclosure,
    events: Sequence[Appearance],
) -> Entry:
    standing = record.standings[rating_list]
    is_secret = disclosure.hides_entry(player, rating_list)
    follows_secret = disclosure.hides_entry(player, record.calendar.before(rating_list.date))
    sums_secret = any(
        each.result is None and each.event.list_date == rating_list.date for each in events
    )
    withheld = is_secret or follows_secret or sums_secret
    working = explain_entry(rating_list.system, standing, rating_list.date, record.events, withheld)
    if is_secret:
        return Entry(rating_list.date, WITHHELD, working)
    rating, previous = standing.rating, standing.previous
    return Entry(
        rating_list.date,
        standing.status,
        working,
        rating,
        change=None if rating is None or previous is None or follows_secret else rating - previous,
        games=standing.games,
        last_played=standing.last_played,
        rule=standing.rule,
        is_new=rating is not None and previous is None and not rating_list.is_opening,
    )
