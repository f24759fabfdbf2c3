"""Recalculating all history from the games, and naming whatever the database holds that differs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from operator import itemgetter

import msgspec
from django.db.models import Q

from common.db.bulk import collector_paused, fetch_rows
from common.findings import Finding, Text, text
from players.models import Player
from rating_engine import RULEBOOKS
from rating_engine.values import PlayerEntry
from ratings.models import Approval, ListEntry, RatingList, checksum_of
from ratings.replay.history import Progress
from ratings.replay.periods import PeriodResults, StoredPeriod
from ratings.storage.lists import LAYER, PLAYER, STATUS, differences, read_rows, standing_from
from ratings.storage.results import stored_form
from ratings.storage.tally import Changes, Tally, printed
from ratings.systems import Calendar
from tournaments.models import Tournament

SHOWN = 20  # For each list and each kind of difference.


@collector_paused()
def verify(progress: Progress | None = None) -> list[Finding]:
    """Run it in a snapshot, if the office is in use."""
    numbers = dict(fetch_rows(Player.objects.values_list("pk", "number")))
    calendars = [Calendar(system) for system in RULEBOOKS]
    total, done, findings = (
        sum(len(calendar.lists) for calendar in calendars),
        0,
        list(_check_approvals()),
    )
    for calendar in calendars:
        try:
            for step in _check_system(calendar, numbers):
                findings += step
                if progress:
                    progress(done := min(done + 1, total), total)
        except (msgspec.DecodeError, KeyError) as cause:
            message = text("A stored figure cannot be read: %(cause)s", cause=cause)
            findings.append(_fault("unreadable", message, Text(calendar.rulebook.title)))
    return findings


def _check_approvals() -> Iterator[Finding]:
    approved = Q(state=Tournament.State.APPROVED)
    stray = Tournament.objects.filter(
        (approved & Q(approval=None)) | (~approved & Q(approval__isnull=False))
    )
    for key in stray.values_list("pk", flat=True):
        yield _fault(
            "approval", text("Its state and its approval disagree."), text("Event %(id)s", id=key)
        )
    for key, checksum, report in Approval.objects.values_list(
        "pk", "report_checksum", "submission__report_json"
    ).iterator(100):
        if checksum != checksum_of(report):
            yield _fault(
                "report",
                text("Its report is not the one that was approved."),
                text("Event %(id)s", id=key),
            )


def _check_system(calendar: Calendar, numbers: Mapping[int, str]) -> Iterator[list[Finding]]:
    """Each list must follow from the stored ones before it; so, from the first on, all follow from the games."""
    reader = _Reader(numbers)
    for rating_list in calendar.lists:
        where = text("%(system)s, list of %(date)s", system=calendar.system, date=rating_list.date)
        findings: list[Finding] = []
        expected = None
        if not rating_list.is_opening:
            calculation = StoredPeriod(calendar, rating_list.date).calculate_all(reader.standings)
            findings += islice(_check_results(calculation), SHOWN)
            expected = calculation.period.close(rating_list.date)
        for number in reader.read(rating_list):
            message = text(
                "Revision %(number)s does not match its checksum or its counts.", number=number
            )
            findings.append(_fault("checksum", message, where))
        if expected is not None and expected != reader.standings:
            for player, (found, right) in islice(
                differences(reader.standings, expected).items(), SHOWN
            ):
                findings.append(
                    _fault("entry", _describe(numbers.get(player, "?"), found, right), where)
                )
        yield findings
    yield list(
        islice(_check_results(StoredPeriod(calendar).calculate_all(reader.standings)), SHOWN)
    )


def _check_results(calculation: PeriodResults) -> Iterator[Finding]:
    for event, results in calculation.results.items():
        if {result.no: stored_form(result) for result in results} != calculation.stored.get(
            event, {}
        ):
            message = text("Its stored results are not what its games give.")
            yield _fault("results", message, text("Event %(id)s", id=event))


class _Reader:
    """Reads a system's lists in order. Most rows repeat the list before, and only the others are decoded and summed."""

    def __init__(self, numbers: Mapping[int, str]) -> None:
        self.numbers, self.tally = numbers, Tally()
        self.rows: dict[int, tuple] = {}  # By player, as `standings` is.
        self.standings: dict[int, PlayerEntry] = {}

    def read(self, rating_list: RatingList) -> list[int]:
        """Moves `standings` on to this list, and returns the revisions whose rows do not give their checksum."""
        rows = read_rows(rating_list, layer=1)
        old, self.rows = self.rows, dict(zip(map(itemgetter(PLAYER), rows), rows, strict=True))
        layers: dict[int, dict[int, tuple | None]] = defaultdict(dict)
        layers[1] = {player: row for player, row in self.rows.items() if old.get(player) != row}
        layers[1] |= dict.fromkeys(old.keys() - self.rows.keys())
        for row in read_rows(rating_list, layer__gt=1):
            self.rows[row[PLAYER]] = row
            layers[row[LAYER]][row[PLAYER]] = None if row[STATUS] == ListEntry.ABSENT else row
        revisions, damaged = (
            {revision.layer: revision for revision in rating_list.revisions.all()},
            [],
        )
        for layer in sorted(layers.keys() | revisions.keys()):
            self._take(layers[layer])
            revision = revisions.get(layer)
            if not revision or any(
                getattr(revision, name) != value for name, value in self.tally.as_fields().items()
            ):
                damaged.append(revision.number if revision else layer)
        return damaged

    def _take(self, rows: Mapping[int, tuple | None]) -> None:
        changes: Changes = {}
        for player, row in rows.items():
            if row:
                before, self.standings[player] = self.standings.get(player), standing_from(row)
                changes[player] = before, self.standings[player]
            else:
                changes[player] = self.standings.pop(player, None), None
        self.tally.apply(printed(changes), self.numbers)


def _describe(number: str, found: PlayerEntry | None, right: PlayerEntry | None) -> Text:
    shown = [", ".join(map(str, entry[:4])) if entry else "—" for entry in (found, right)]
    if shown[0] == shown[1]:
        return text("The working stored for %(id)s is not what the games give.", id=number)
    return text(
        "%(id)s is stored as %(found)s, but the games give %(right)s.",
        id=number,
        found=shown[0],
        right=shown[1],
    )


def _fault(code: str, message: Text, where: Text) -> Finding:
    return Finding("error", code, message, where)
