"""The part of an approved report that names nobody: its terms of play, places and games."""

from functools import cached_property, lru_cache

from tournaments.display.crosstable import Crosstable, crosstable_of
from tournaments.models import Submission
from tournaments.report import Report, ReportEntrant


class EventOutline:
    """A report without its people, so that it may be kept whoever gives or withdraws consent."""

    def __init__(self, report: Report) -> None:
        self.entrants = {
            each.no: ReportEntrant(
                no=each.no, name="", rank=each.rank, byes=each.byes, bye_rounds=each.bye_rounds
            )
            for each in report.players
        }
        self.report = Report(
            system=report.system,
            format=report.format,
            level=report.level,
            rounds=report.rounds,
            minutes=report.minutes,
            increment=report.increment,
            players=list(self.entrants.values()),
            games=report.games,
        )

    @cached_property
    def crosstable(self) -> Crosstable:
        """The whole crosstable, with no names or ratings."""
        return crosstable_of(self.report, names=dict.fromkeys(self.entrants, ""))


@lru_cache(maxsize=64)
def outline_of(submission: int, checksum: str) -> EventOutline:
    """Returns a report's outline. Its checksum is in the key, so the copy is never stale."""
    return EventOutline(Submission.objects.only("report_json").get(pk=submission).report)
