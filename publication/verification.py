"""Recalculating all history from the games, and naming whatever is stored differently."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice

import msgspec
from django.db.models import Q

from common.db.bulk import fetch_rows
from common.findings import Finding, Text, text
from players.models import Player
from publication.verifying_homes import check_last_moves, check_moves
from rating_engine import RULEBOOKS
from rating_engine.values import Entries, PlayerEntry, Result
from ratings.models import Approval, RatingList, Revision, checksum_of
from ratings.replay.history import Progress
from ratings.replay.whole_history import recalculate_history
from ratings.storage.list_reader import ListReader, read_layers
from ratings.storage.lists import FIRST_LAYER, changes_between, unranked_among
from ratings.storage.results import are_stored, read_stored
from ratings.storage.tally import EntryFigures, Tally
from ratings.systems import Calendar
from tournaments.models import Section

MOST_FINDINGS = 20  # For each list and each kind of difference.


def verify(progress: Progress | None = None, systems: Collection[str] = RULEBOOKS) -> list[Finding]:
    """Returns an error for each stored thing that the games do not give.

    Call it within a snapshot if the office is in use.
    """
    numbers = dict(fetch_rows(Player.objects.values_list("pk", "number")))
    calendars = [Calendar(system) for system in systems]
    lists_in_all = sum(len(calendar.lists) for calendar in calendars)
    lists_done = 0
    findings = [*_check_states(), *_check_reports(systems), *check_moves()]

    for calendar in calendars:
        findings += check_last_moves(calendar.system)
        reader = _ListChecker(numbers)
        try:
            for rating_list, results, entries in recalculate_history(calendar):
                findings += islice(_check_results(results), MOST_FINDINGS)
                if rating_list:
                    findings += _check_list(rating_list, entries, reader)
                    lists_done += 1
                    if progress:
                        progress(lists_done, lists_in_all)
        except (msgspec.DecodeError, KeyError) as cause:
            message = text("A stored figure cannot be read: %(cause)s", cause=cause)
            findings.append(_error("unreadable", message, Text(calendar.traits.title)))
    return findings


class _ListChecker(ListReader):
    """Reads a system's lists in order, keeping the tally that it has reached."""

    def __init__(self, numbers: Mapping[int, str]) -> None:
        super().__init__()
        self.numbers = numbers
        self.tally = Tally()

    def advance_to(self, rating_list: RatingList) -> list[int]:
        """Reads the next list. Returns the revisions whose checksum or counts do not match."""
        revisions = {revision.layer: revision for revision in rating_list.revisions.all()}
        rows_by_layer = read_layers(rating_list)
        damaged = []
        for layer in sorted({*rows_by_layer, *revisions}):
            if layer == FIRST_LAYER:
                changes = self.start_list(rating_list, rows_by_layer[layer])
            else:
                changes = self.add_layer(rows_by_layer.get(layer, []))
            self.tally.apply(changes, self.numbers)
            revision = revisions.get(layer)
            if revision is None:
                damaged.append(layer)
            elif not self._matches(revision):
                damaged.append(revision.number)
        return damaged

    def _matches(self, revision: Revision) -> bool:
        fields = self.tally.as_fields()
        return all(getattr(revision, name) == value for name, value in fields.items())


def _check_list(
    rating_list: RatingList, expected: Entries, reader: _ListChecker
) -> Iterator[Finding]:
    """Checks a stored list against what the games give. `reader` has reached the list before it."""
    where = text("%(system)s, list of %(date)s", system=rating_list.system, date=rating_list.date)
    for number in reader.advance_to(rating_list):
        message = text(
            "Revision %(number)s does not match its checksum or its counts.", number=number
        )
        yield _error("checksum", message, where)
    if expected != reader.entries:
        messages = _describe_differences(reader.entries, expected, reader.numbers)
        for message in islice(messages, MOST_FINDINGS):
            yield _error("entry", message, where)
    # Only the latest revision: a suspension may have been changed since an earlier one.
    latest = rating_list.revisions.order_by("layer").last()
    if latest and latest.unranked != unranked_among(reader.entries, rating_list.date):
        message = text("Those who have no rank are not those who were suspended.")
        yield _error("unranked", message, where)


def _check_results(by_event: Mapping[int, list[Result]]) -> Iterator[Finding]:
    stored = read_stored(by_event)
    for event, results in by_event.items():
        if not are_stored(results, stored.get(event, {})):
            message = text("Its stored results are not what its games give.")
            yield _event_error("results", message, event)


def _check_states() -> Iterator[Finding]:
    approved = Q(state=Section.State.APPROVED)
    has_approval = Q(approval__isnull=False)
    mismatched = Section.objects.filter((approved & ~has_approval) | (~approved & has_approval))
    for event in mismatched.values_list("pk", flat=True):
        yield _event_error("approval", text("Its state and its approval disagree."), event)


def _check_reports(systems: Collection[str]) -> Iterator[Finding]:
    approvals = Approval.objects.filter(system__in=list(systems))
    rows = approvals.values_list("pk", "report_checksum", "submission__report_json")
    for event, checksum, report in rows.iterator(100):
        if checksum != checksum_of(report):
            message = text("Its report is not the one that was approved.")
            yield _event_error("report", message, event)


def _describe_differences(
    stored: Entries, expected: Entries, numbers: Mapping[int, str]
) -> Iterator[Text]:
    for player, (found, right) in changes_between(stored, expected).items():
        number = numbers.get(player, "?")
        if EntryFigures.of(found) == EntryFigures.of(right):
            yield text("The working stored for %(id)s is not what the games give.", id=number)
        else:
            yield text(
                "%(id)s is stored as %(found)s, but the games give %(right)s.",
                id=number,
                found=_describe_entry(found),
                right=_describe_entry(right),
            )


def _describe_entry(entry: PlayerEntry | None) -> str:
    if entry is None:
        return "—"
    return f"{entry.status}, {entry.rating}, {entry.games}, {entry.last_played}"


def _event_error(code: str, message: Text, event: int) -> Finding:
    return _error(code, message, text("Event %(id)s", id=event))


def _error(code: str, message: Text, where: Text) -> Finding:
    return Finding("error", code, message, where)
