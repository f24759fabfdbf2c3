"""A tournament of several sections."""

from tests.office import AMATEUR, report_of
from tournaments.report import Reading
from tournaments.submissions.whole import GroupUpload, start_tournament

GROUPS = {"U8": "A-B:1", "U10": "C-D:="}


def weekend(actor, groups=GROUPS, systems=(), start="2025-03-01", announced=None, **facts):
    """Starts a tournament, with each group's games as `report_of` takes them."""
    readings = [
        Reading(report_of(AMATEUR, start, games, name=f"春季赛 {title}", **facts), section=title)
        for title, games in groups.items()
    ]
    return start_tournament(
        actor, [GroupUpload(reading) for reading in readings], systems, announced
    )
