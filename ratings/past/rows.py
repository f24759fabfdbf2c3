"""Finds a player's rows in the past record.

A row stays with the register's record that the file named. Merges are followed in reading.
"""

from django.db.models import Exists, OuterRef

from players.merged import with_merged_ids
from ratings.models import Approval, PastRecord, PastRow, RatingList


def past_rows_of(player_id: int) -> list[PastRow]:
    """Returns the player's rows, each with its record, latest first.

    A system's rows are left out while it has no opening list, and so is an event that an officer
    has since had rated.
    """
    opened = RatingList.objects.filter(is_opening=True).values("system")
    rated = Approval.objects.filter(
        system=OuterRef("record__system"),
        end=OuterRef("record__date"),
        digest=OuterRef("record__digest"),
    )
    ids = with_merged_ids(player_id)
    rows = PastRow.objects.filter(~Exists(rated), player__among=ids, record__system__in=opened)
    by_record: dict[PastRecord, PastRow] = {}
    # Where a list has both records of a merged player, the kept one's row stands (rules G18).
    for row in sorted(rows.select_related("record"), key=lambda row: ids.index(row.player_id)):
        by_record.setdefault(row.record, row)
    return sorted(by_record.values(), key=lambda row: (row.record.date, row.pk), reverse=True)


def past_event_of_both(one_id: int, other_id: int) -> PastRecord | None:
    """Returns a past event in which both players played, if there is one."""
    events = PastRecord.objects.filter(kind=PastRecord.Kind.EVENT)
    events = events.filter(rows__player__among=with_merged_ids(one_id))
    return events.filter(rows__player__among=with_merged_ids(other_id)).first()
