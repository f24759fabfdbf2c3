"""The office's own copy of a list: every name in full, and the parts that nobody has signed off yet."""

from collections.abc import Iterator
from datetime import date

from django.db.models import F

from common.findings import Refusal, text
from common.spreadsheets.writing import Row
from rating_engine.values import ACTIVE
from ratings.models import Revision
from ratings.storage.lists import entries, find_revision, ranks

HEADER = ("id", "name", "rating", "games", "last_played", "status", "rank")


def require_revision(system: str, day: date, number: int | None = None) -> Revision:
    if not (latest := find_revision(system, day)):
        if newest := find_revision(system):
            raise Refusal(
                text(
                    "There is no list of %(system)s dated %(date)s. The latest is dated %(latest)s.",
                    system=system,
                    date=day,
                    latest=newest.rating_list.date,
                )
            )
        raise Refusal(
            text("There is no list of %(system)s dated %(date)s.", system=system, date=day)
        )
    if not (revision := latest if number is None else find_revision(system, day, number)):
        raise Refusal(
            text(
                "The list of %(date)s has no revision %(number)s. Its latest is %(latest)s.",
                date=day,
                number=number,
                latest=latest.number,
            )
        )
    return revision


def office_rows(revision: Revision) -> Iterator[Row]:
    """Apart from the names, nothing here can change without a new revision."""
    yield HEADER
    rank_of = ranks(revision)
    rows = entries(revision).order_by(F("rating").desc(nulls_last=True), "player__number")
    columns = rows.values_list(
        "player__number", "player__name", "rating", "games", "last_played", "status"
    )
    for number, name, rating, games, last_played, status in columns.iterator(5000):
        yield (
            number,
            name,
            rating,
            games,
            last_played,
            status,
            rank_of[rating or 0] if status == ACTIVE else None,
        )
