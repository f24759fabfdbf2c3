"""The office's own copy of a list: every name in full, and the parts not signed off yet."""

from collections.abc import Iterator
from datetime import date

from django.db.models import F

from common.findings import Refusal, Text, text
from common.spreadsheets.writing import SheetRow
from rating_engine.values import ACTIVE
from ratings.models import Revision
from ratings.storage.lists import find_revision, listed_entries, ranks_by_rating

HEADER = ("id", "name", "rating", "games", "last_played", "status", "rank")


def require_revision(system: str, day: date, number: int | None = None) -> Revision:
    """Returns a revision of a list, by default its latest. Refuses if there is no such thing."""
    latest = find_revision(system, day)
    if latest is None:
        raise Refusal(_no_such_list(system, day))
    if number is None:
        return latest
    revision = find_revision(system, day, number)
    if revision is None:
        message = text(
            "The list of %(date)s has no revision %(number)s. Its latest is %(latest)s.",
            date=day,
            number=number,
            latest=latest.number,
        )
        raise Refusal(message)
    return revision


def _no_such_list(system: str, day: date) -> Text:
    newest = find_revision(system)
    if newest is None:
        return text("There is no list of %(system)s dated %(date)s.", system=system, date=day)
    return text(
        "There is no list of %(system)s dated %(date)s. The latest is dated %(latest)s.",
        system=system,
        date=day,
        latest=newest.rating_list.date,
    )


def office_copy_rows(revision: Revision) -> Iterator[SheetRow]:
    """Yields the header and then the rows, highest rating first."""
    yield HEADER
    rank_of = ranks_by_rating(revision)
    in_order = listed_entries(revision).order_by(
        F("rating").desc(nulls_last=True), "player__number"
    )
    rows = in_order.values_list(
        "player", "player__number", "player__name", "rating", "games", "last_played", "status"
    )
    for player, number, name, rating, games, last_played, status in rows.iterator(5000):
        is_ranked = status == ACTIVE and player not in revision.unranked
        rank = rank_of[rating or 0] if is_ranked else None
        yield (number, name, rating, games, last_played, status, rank)
