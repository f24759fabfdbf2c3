"""Finds what is new for the families that asked for mail, many families to a query.

A message holds only what the public may see, since a mailbox is not private.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone, translation

from common.findings import Text, text
from families.access import families_of
from families.models import NewsItem, Subscription
from players.edition import public_stamp
from publication.disclosure import Disclosure
from rating_engine import RULEBOOKS
from rating_engine.outlook import outlook
from ratings.models import EventResult
from ratings.replay.periods import StoredPeriod
from ratings.storage.lists import read_entries
from ratings.systems import Calendar

Topic = Subscription.Topic
FAMILIES_AT_ONCE = 2000
LAPSE_WARNING = timedelta(days=90)


class PlayerNews(NamedTuple):
    player: int
    topic: str
    key: str
    sentence: Text
    at: datetime  # A family is told only of what happened after it confirmed its address.


def gather_news() -> None:
    """Stores the news of each subscription, unless nothing public has changed since last time."""
    stamp = public_stamp()
    confirmed = Subscription.objects.exclude(confirmed_at=None).select_related("link")
    unchecked = confirmed.exclude(checked_stamp=stamp).order_by("pk")
    batch = list(unchecked[:FAMILIES_AT_ONCE])
    while batch:
        NewsItem.objects.bulk_create(_items_for(batch), ignore_conflicts=True)
        checked = Subscription.objects.filter(pk__among=[each.pk for each in batch])
        checked.update(checked_stamp=stamp)
        batch = list(unchecked.filter(pk__gt=batch[-1].pk)[:FAMILIES_AT_ONCE])


def _items_for(subscriptions: list[Subscription]) -> list[NewsItem]:
    families = families_of(subscription.link for subscription in subscriptions)
    links = [family.link.pk for family in families]
    told = set(NewsItem.objects.filter(link__among=links).values_list("link", "key"))
    news_by_player = defaultdict(list)
    for news in _news_of(list({family.player.pk for family in families})):
        news_by_player[news.player].append(news)

    items = []
    for link, player in families:
        subscription = link.subscription
        assert subscription.confirmed_at is not None
        for news in news_by_player[player.pk]:
            is_wanted = news.topic in subscription.topics and news.at >= subscription.confirmed_at
            if is_wanted and (link.pk, news.key) not in told:
                with translation.override(subscription.language):
                    items.append(NewsItem(link=link, key=news.key, sentence=str(news.sentence)))
    return items


def _news_of(players: list[int]) -> Iterator[PlayerNews]:
    yield from _rated_events(players)
    for system in RULEBOOKS:
        calendar = Calendar(system)
        yield from _new_entries(calendar, players)
        yield from _coming_lapses(calendar, players)


def _rated_events(players: list[int]) -> Iterator[PlayerNews]:
    results = EventResult.objects.filter(player__among=players).order_by("approval__end")
    rows = results.values_list(
        "player", "approval", "approval__system", "approval__end", "approval__approved_at"
    )
    for player, event, system, end, approved_at in rows:
        sentence = text(
            "%(system)s: the event that ended on %(date)s has been rated.",
            system=_title(system),
            date=end,
        )
        yield PlayerNews(player, Topic.EVENT, f"event:{event}", sentence, at=approved_at)


def _new_entries(calendar: Calendar, players: list[int]) -> Iterator[PlayerNews]:
    """Yields the ratings on the latest list, each once it has been signed off (rules L5)."""
    latest = calendar.latest
    if latest is None or latest.is_opening:
        return
    issued_at = latest.revisions.earliest("layer").issued_at
    disclosure = Disclosure(calendar)
    disclosure.load(players)
    for player, entry in read_entries(latest, players).items():
        if entry.rating and not disclosure.hides_entry(player, latest):
            sentence = text(
                "%(system)s: the rating on the list of %(date)s is %(rating)s.",
                system=_title(calendar.system),
                date=latest.date,
                rating=entry.rating,
            )
            yield PlayerNews(player, Topic.LIST, f"list:{latest.pk}", sentence, at=issued_at)


def _coming_lapses(calendar: Calendar, players: list[int]) -> Iterator[PlayerNews]:
    if calendar.next_date is None:
        return
    today = timezone.localdate()
    period = StoredPeriod(calendar).period_before(players)
    for player in players:
        held = period.holdings.get(player)
        if held is None:
            continue
        listed = period.previous.get(player)
        adjustment = period.adjustments.get(player)
        lapse = outlook(calendar.timeline, listed, held, calendar.next_date, adjustment).lapse
        if lapse and today <= lapse.play_by <= today + LAPSE_WARNING:
            sentence = text(
                "%(system)s: the rating lapses on %(date)s, unless the player plays in a rated "
                "event that ends by %(last_day)s.",
                system=_title(calendar.system),
                date=lapse.list_date,
                last_day=lapse.play_by,
            )
            key = f"lapse:{calendar.system}:{lapse.list_date}"
            yield PlayerNews(player, Topic.LAPSE, key, sentence, at=timezone.now())


def _title(system: str) -> Text:
    return Text(RULEBOOKS[system].title)
