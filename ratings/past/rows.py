"""Finds a player's rows in the past record.

A row stays with the register's record that the file named. Merges are followed in reading.
"""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from common.db.prepared import PreparedQuery
from players.edition import once_per_edition
from players.merged import with_merged_ids
from ratings.models import Approval, PastRecord, PastRow, RatingList


def past_rows_of(player_id: int) -> list[Any]:
    """Returns the player's rows, each with its record's facts, latest first.

    A system's rows are left out while it has no opening list, and so is an event that an officer
    has since had rated.
    """
    if not _has_past_records():
        return []
    ids = with_merged_ids(player_id)
    by_record: dict[int, Any] = {}
    # Where a list has both records of a merged player, the kept one's row stands (rules G18).
    for row in sorted(_rows_of(ids), key=lambda row: ids.index(row.player)):
        by_record.setdefault(row.record, row)
    return sorted(by_record.values(), key=lambda row: (row.record__date, row.id), reverse=True)


@once_per_edition
def _has_past_records() -> bool:
    return PastRecord.objects.exists()


@PreparedQuery
def _rows_of(ids: list[int]) -> QuerySet[PastRow, Any]:
    opened = RatingList.objects.filter(is_opening=True).values("system")
    rated = Approval.objects.filter(
        system=OuterRef("record__system"),
        end=OuterRef("record__date"),
        digest=OuterRef("record__digest"),
    )
    rows = PastRow.objects.filter(~Exists(rated), player__among=ids, record__system__in=opened)
    return rows.values_list(
        "id",
        "player",
        "rating",
        "inactive",
        "games",
        "halves",
        "rank",
        "record",
        "record__system",
        "record__kind",
        "record__date",
        "record__start",
        "record__name",
        "record__is_name_public",
    )


def past_event_of_both(one_id: int, other_id: int) -> PastRecord | None:
    """Returns a past event in which both players played, if there is one."""
    events = PastRecord.objects.filter(kind=PastRecord.Kind.EVENT)
    events = events.filter(rows__player__among=with_merged_ids(one_id))
    return events.filter(rows__player__among=with_merged_ids(other_id)).first()
