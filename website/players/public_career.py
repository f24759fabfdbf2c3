"""What the public may know of a player's ratings. Withheld figures never leave this module."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from players.edition import once_per_edition
from players.merged import kept_ids
from players.privacy.public import PublicPlayer, public_player, public_players
from publication.disclosure import Disclosure, EventPlayers
from publication.sign_off import publicity_of
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from rating_engine.values import ACTIVE, FORFEIT, REMOVED, UNRATED, PlayerEntry, Result
from ratings.careers import Career, PlayedEvent, careers_of
from ratings.explanations import Explanation, explain_entry
from ratings.models import RatingList, Revision
from ratings.storage.lists import find_revision, ranks_by_rating
from ratings.storage.results import entrant_players
from website.events.public_event import PublicEvent, events_by_id

WITHHELD = "withheld"
# How many a brief career explains. The page folds the rest away.
RECENT_EVENTS = 5
RECENT_LISTS = 4


class PublicEntry(NamedTuple):
    """A player on one list. One that is not signed off has the status `WITHHELD` and no figure."""

    date: datetime.date
    status: str
    working: Explanation | None = None  # None on a brief career's earlier lists.
    rating: int | None = None
    change: int | None = None  # Since the list before, if both ratings are public.
    games: int | None = None
    last_played: datetime.date | None = None
    rule: str = ""
    is_new: bool = False
    is_adjusted: bool = False  # By a decision of the national office.


class CareerEvent(NamedTuple):
    """A player in one event."""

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
    current: PublicEntry | None  # On the latest list.
    entries: list[PublicEntry]  # Latest first, like the events.
    events: list[CareerEvent]
    outlook: Outlook | None = None  # None also while it rests on a withheld figure.
    outlook_working: Explanation | None = None
    event_count: int = 0  # A brief career has more than its `events`.

    @property
    def pending(self) -> list[CareerEvent]:
        return [appearance for appearance in self.events if appearance.pending]

    @property
    def last_published(self) -> PublicEntry | None:
        return next((entry for entry in self.entries if entry.rating is not None), None)

    @property
    def removal(self) -> PublicEntry | None:
        """The entry that removed the rating, unless the player has been listed since."""
        return self.entries[0] if self.entries and self.entries[0].status == REMOVED else None


def find_player(number: str) -> PublicPlayer | None:
    """Finds a player by number. A merged record's number gives the record that was kept."""
    player = public_player(number)
    if player is None or player.merged_into_id is None:
        return player
    kept = kept_ids([player.id])[player.id]
    return public_players([kept])[kept]


def public_careers(
    player: PublicPlayer, systems: Iterable[str] = RULEBOOKS, *, brief: bool = False
) -> list[PublicCareer]:
    """Returns a player's career in each system that has something to show.

    A `brief` one has every list's figures, but only the recent events and workings.
    """
    careers = careers_of(player.id, systems)
    if brief:
        recent = [_recent_events(career) for career in careers]
    else:
        recent = [career.events for career in careers]
    ids = [played.turn.event for played_events in recent for played in played_events]
    events = events_by_id(ids) if ids else {}
    shown = []
    for career, played_events in zip(careers, recent, strict=True):
        named = [_with_public_name(played, events) for played in played_events]
        public = _public_career(player, career._replace(events=named), events, brief)
        if public:
            shown.append(public._replace(event_count=len(career.events)))
    return shown


def public_career(player: PublicPlayer, system: str) -> PublicCareer | None:
    """Returns a player's career in one system, or None if there is nothing to show."""
    return next(iter(public_careers(player, [system])), None)


def _listed_on(career: Career) -> list[RatingList]:
    """Returns the lists that show the player, latest first."""
    return [each for each, entry in reversed(career.entries.items()) if entry.status != UNRATED]


def _recent_events(career: Career) -> list[PlayedEvent]:
    """Returns the last few events, and all that a recent or a coming list's working may name."""
    lists = _listed_on(career)[:RECENT_LISTS]
    explained = [career.entries[rating_list] for rating_list in lists]
    if career.outlook:
        explained.append(career.outlook.expected)
    # A first rating pools results of any age.
    if not lists or any(entry.working and entry.working.pooled for entry in explained):
        return career.events
    counted = sum(played.turn.list_date >= lists[-1].date for played in career.events)
    return career.events[-max(counted, RECENT_EVENTS) :]


def _with_public_name(played: PlayedEvent, events: Mapping[int, PublicEvent]) -> PlayedEvent:
    """The workings quote an event's name, so it must be the public one."""
    return played._replace(turn=played.turn._replace(name=events[played.turn.event].name))


def _public_career(
    player: PublicPlayer, career: Career, known: Mapping[int, PublicEvent], brief: bool
) -> PublicCareer | None:
    calendar = career.calendar
    disclosure = Disclosure(calendar)
    disclosure.load([player.id])
    events = _appearances(career, disclosure, known)
    entries: list[PublicEntry] = []
    for rating_list in _listed_on(career):
        entry = _public_entry(player, rating_list, career, disclosure)
        if not brief or len(entries) < RECENT_LISTS:
            working = _entry_working(player, rating_list, career, disclosure, events)
            entry = entry._replace(working=working)
        entries.append(entry)
    has_stored_results = career.current and career.current.memory.pool
    if not (entries or events or has_stored_results):
        return None

    latest = calendar.latest
    current = entries[0] if entries and latest and entries[0].date == latest.date else None
    shown = PublicCareer(calendar.system, current, entries, events)
    outlook = career.outlook
    is_pending_withheld = any(appearance.result is None for appearance in shown.pending)
    if outlook is None or is_pending_withheld or disclosure.hides_entry(player.id, latest):
        return shown
    working = explain_entry(calendar.timeline, outlook.expected, outlook.list_date, career.events)
    return shown._replace(outlook=outlook, outlook_working=working)


def current_rank(player: PublicPlayer, career: PublicCareer) -> int | None:
    """Returns the player's public rank on the latest list."""
    if not career.current or not career.current.rating:
        return None
    revision = once_per_edition(find_revision)(career.system, career.current.date)
    return rank_on(revision, player.id, career.current) if revision else None


def rank_on(revision: Revision, player: int, entry: PublicEntry | PlayerEntry) -> int | None:
    if entry.status == ACTIVE and player not in revision.unranked:
        return _public_ranks(revision).get(entry.rating or 0)
    return None


@once_per_edition
def _public_ranks(revision: Revision) -> dict[int, int]:
    """Returns no rank until the whole list is signed off, since one counts the ratings above."""
    is_whole = publicity_of([revision.rating_list])[revision.rating_list].is_whole
    return ranks_by_rating(revision) if is_whole else {}


def _appearances(
    career: Career, disclosure: Disclosure, events: Mapping[int, PublicEvent]
) -> list[CareerEvent]:
    """Returns the player's events, latest first, and loads the opponents into `disclosure`."""
    opponents: Mapping[int, EventPlayers] = {}
    if disclosure.partly_signed and career.events:
        opponents = _opponents(career.events)
        met = {key for players in opponents.values() for key in players.values() if key}
        disclosure.load(met, since=min(played.turn.start for played in career.events))
    appearances = []
    for played in reversed(career.events):
        turn = played.turn
        result = played.result
        scores = [game.halves for game in result.counted]
        scores += [game.halves for game in result.uncounted if game.reason != FORFEIT]
        is_withheld = disclosure.hides_result(result, turn, opponents.get(turn.event, {}))
        appearance = CareerEvent(
            event=events[turn.event],
            no=result.no,
            games=len(scores),
            halves=sum(scores),
            pending=played.pending,
            provisional=played.provisional,
            result=None if is_withheld else result,
        )
        appearances.append(appearance)
    return appearances


def _opponents(events: Sequence[PlayedEvent]) -> Mapping[int, EventPlayers]:
    """Returns, for each event, the players whom the counted games were against."""
    met = {
        played.turn.event: {game.opponent for game in played.result.counted} for played in events
    }
    numbers = set().union(*met.values())
    if not numbers:
        return {}
    opponents: dict[int, dict[int, int | None]] = defaultdict(dict)
    for event, no, player in entrant_players(met, numbers):
        if no in met[event]:
            opponents[event][no] = player
    return opponents


def _public_entry(
    player: PublicPlayer, rating_list: RatingList, career: Career, disclosure: Disclosure
) -> PublicEntry:
    entry = career.entries[rating_list]
    if disclosure.hides_entry(player.id, rating_list):
        return PublicEntry(rating_list.date, WITHHELD)
    change = None
    if entry.rating is not None and entry.previous is not None:
        is_withheld = disclosure.hides_previous_entry(player.id, rating_list)
        change = None if is_withheld else entry.rating - entry.previous
    return PublicEntry(
        date=rating_list.date,
        status=entry.status,
        rating=entry.rating,
        change=change,
        games=entry.games,
        last_played=entry.last_played,
        rule=entry.rule,
        is_adjusted=entry.is_adjusted,
        is_new=entry.rating is not None and entry.previous is None and not rating_list.is_opening,
    )


def _entry_working(
    player: PublicPlayer,
    rating_list: RatingList,
    career: Career,
    disclosure: Disclosure,
    events: Sequence[CareerEvent],
) -> Explanation:
    day = rating_list.date
    is_withheld = (
        disclosure.hides_entry(player.id, rating_list)
        or disclosure.hides_previous_entry(player.id, rating_list)
        or any(each.result is None and each.event.list_date == day for each in events)
    )
    entry = career.entries[rating_list]
    return explain_entry(career.calendar.timeline, entry, day, career.events, is_withheld)
