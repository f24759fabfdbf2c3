"""What the public may know of a player's ratings. Withheld figures never leave this module."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from players.merged import kept_ids
from players.privacy.public import PublicPlayer, public_player, public_players
from publication.disclosure import Disclosure, EventPlayers
from publication.sign_off import publicity_of
from rating_engine import RULEBOOKS
from rating_engine.outlook import Outlook
from rating_engine.values import ACTIVE, FORFEIT, REMOVED, UNRATED, PlayerEntry, Result
from ratings.careers import Career, PlayedEvent, career_of
from ratings.explanations import Explanation, explain_entry
from ratings.models import EventResult, RatingList, Revision
from ratings.storage.lists import ranks_by_rating
from website.events.public_event import PublicEvent, events_by_id

WITHHELD = "withheld"


class PublicEntry(NamedTuple):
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


def public_careers(player: PublicPlayer) -> list[PublicCareer]:
    careers = [public_career(player, system) for system in RULEBOOKS]
    return [career for career in careers if career]


def public_career(player: PublicPlayer, system: str) -> PublicCareer | None:
    """Returns a player's career in one system, or None if there is nothing to show."""
    career = career_of(player.id, system)
    if career is None:
        return None
    disclosure = Disclosure(career.calendar)
    events = _appearances(player, career, disclosure)
    entries = [
        _public_entry(player, rating_list, career, disclosure, events)
        for rating_list, entry in reversed(career.entries.items())
        if entry.status != UNRATED
    ]
    has_stored_results = career.current and career.current.memory.pool
    if not (entries or events or has_stored_results):
        return None

    latest = career.calendar.latest
    current = entries[0] if entries and latest and entries[0].date == latest.date else None
    shown = PublicCareer(system, current, entries, events)
    outlook = career.outlook
    is_pending_withheld = any(appearance.result is None for appearance in shown.pending)
    if outlook is None or is_pending_withheld or disclosure.hides_entry(player.id, latest):
        return shown
    working = explain_entry(
        career.calendar.timeline, outlook.expected, outlook.list_date, career.events
    )
    return shown._replace(outlook=outlook, outlook_working=working)


def rank_on(revision: Revision, player: int, entry: PublicEntry | PlayerEntry) -> int | None:
    """Returns the rank once the whole list is signed off, since it counts the ratings above."""
    if entry.status == ACTIVE and player not in revision.unranked and is_wholly_public(revision):
        return ranks_by_rating(revision).get(entry.rating or 0)
    return None


def is_wholly_public(revision: Revision) -> bool:
    return publicity_of([revision.rating_list])[revision.rating_list].is_whole


def _appearances(player: PublicPlayer, career: Career, disclosure: Disclosure) -> list[CareerEvent]:
    """Returns the player's events, latest first, and loads everyone in them into `disclosure`."""
    opponents = _opponents(career.events) if disclosure.partly_signed else {}
    met = {key for players in opponents.values() for key in players.values() if key}
    disclosure.load({player.id, *met})
    if not career.events:
        return []
    events = events_by_id(played.approval.pk for played in career.events)
    appearances = []
    for played in reversed(career.events):
        approval = played.approval
        result = played.result
        event = events[approval.pk]
        approval.name = event.name  # The workings quote it, so it must be the public one.
        scores = [game.halves for game in result.counted]
        scores += [game.halves for game in result.uncounted if game.reason != FORFEIT]
        is_withheld = disclosure.hides_result(result, approval, opponents.get(approval.pk, {}))
        appearance = CareerEvent(
            event=event,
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
        played.approval.pk: {game.opponent for game in played.result.counted} for played in events
    }
    numbers = set().union(*met.values())
    if not numbers:
        return {}
    rows = EventResult.objects.filter(approval__among=met, no__among=numbers)
    opponents: dict[int, dict[int, int | None]] = defaultdict(dict)
    for event, no, player in rows.values_list("approval", "no", "player"):
        if no in met[event]:
            opponents[event][no] = player
    return opponents


def _public_entry(
    player: PublicPlayer,
    rating_list: RatingList,
    career: Career,
    disclosure: Disclosure,
    events: Sequence[CareerEvent],
) -> PublicEntry:
    entry = career.entries[rating_list]
    day = rating_list.date
    is_withheld = disclosure.hides_entry(player.id, rating_list)
    previous_withheld = disclosure.hides_entry(player.id, career.calendar.before(day))
    change_withheld = any(each.result is None and each.event.list_date == day for each in events)
    hides_working = is_withheld or previous_withheld or change_withheld
    working = explain_entry(career.calendar.timeline, entry, day, career.events, hides_working)
    if is_withheld:
        return PublicEntry(day, WITHHELD, working)
    change = None
    if entry.rating is not None and entry.previous is not None and not previous_withheld:
        change = entry.rating - entry.previous
    return PublicEntry(
        date=day,
        status=entry.status,
        working=working,
        rating=entry.rating,
        change=change,
        games=entry.games,
        last_played=entry.last_played,
        rule=entry.rule,
        is_adjusted=entry.is_adjusted,
        is_new=entry.rating is not None and entry.previous is None and not rating_list.is_opening,
    )
