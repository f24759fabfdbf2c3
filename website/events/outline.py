"""The part of an approved report that names nobody: its terms of play, places and games."""

from functools import cached_property, lru_cache
from typing import Any

import msgspec
from django.db.models import QuerySet

from common.db.prepared import PreparedQuery
from tournaments.display.crosstable import Standings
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
    def standings(self) -> Standings:
        return Standings(self.report)


@lru_cache(maxsize=64)
def outline_of(submission: int, checksum: str) -> EventOutline:
    """Returns a report's outline. Its checksum is in the key, so the copy is never stale."""
    [(report_json,)] = _stored_report(submission)
    return EventOutline(msgspec.json.decode(report_json, type=Report))


@PreparedQuery
def _stored_report(submission: int) -> QuerySet[Submission, Any]:
    return Submission.objects.filter(pk=submission).values_list("report_json")
