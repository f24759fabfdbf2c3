"""Work whose cost should follow its own size, and not the office's."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random
from statistics import median

import msgspec
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import Count

from accounts.actors import COMMAND_LINE
from benchmarks.federation import LAST_DUE, MAIN, invent_event
from benchmarks.timing import MEASUREMENTS, measurement, median_of, rolled_back, seconds_for
from benchmarks.visitors import Visitor, client_of
from operations.demo.people import Person
from players.models import Player
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import EventResult
from tournaments.formats.trf.writing import write_trf
from tournaments.models import Submission
from tournaments.report import Reading, Report
from tournaments.submissions.drafts import start_draft
from tournaments.submissions.submitting import submit


def event_of(size: int) -> Report:
    random = Random(size)
    keys = random.sample(list(Player.objects.values_list("pk", flat=True).order_by("pk")), size)
    people = [
        Person(record, random.randrange(400)) for record in Player.objects.filter(pk__among=keys)
    ]
    report = invent_event(random, MAIN, people, LAST_DUE - timedelta(5), "计时用比赛（虚构）")
    for entrant, person in zip(
        report.players, sorted(people, key=lambda each: -each.strength), strict=True
    ):
        entrant.sex, entrant.birth_date = (
            "F" if person.record.sex == "F" else "M",
            str(person.record.birth_year),
        )
    return report


def _each_rolled_back(repeats: int, attempt: Callable[[], float]) -> float:
    def once() -> float:
        with rolled_back():
            return attempt()

    once()
    return median(once() for _ in range(repeats))


def upload_to_preview(size: int, with_numbers: bool = True) -> float:
    """A TRF is posted and its preview fetched. Without the register's numbers, so is the page of candidates."""
    report, client = event_of(size), client_of("arbiter")
    if not with_numbers:
        report.players = [msgspec.structs.replace(entrant, id=None) for entrant in report.players]
    data = write_trf(report)

    def work() -> None:
        form = {"system": MAIN, "file": SimpleUploadedFile("event.trf", data)}
        preview = client.post("/desk/arbiter/upload/", form)["Location"]
        for address in [preview] if with_numbers else [preview, f"{preview}who/"]:
            if client.get(address).status_code != 200:
                raise AssertionError(address)

    return _each_rolled_back(7, partial(seconds_for, work))


def _submitted(report: Report) -> Submission:
    draft = start_draft(COMMAND_LINE, Reading(report))
    submit(COMMAND_LINE, draft)
    return Submission.objects.get(pk=draft.pk)


def approval(size: int) -> float:
    report, waived = event_of(size), Decisions(waive="invented")
    return _each_rolled_back(
        9, lambda: seconds_for(partial(approve, COMMAND_LINE, _submitted(report), waived))
    )


def approval_queries(size: int) -> float:
    """A bulk write counts as one."""
    statements = []

    def count(execute: Callable[..., object], *arguments: object) -> object:
        statements.append(arguments[0])
        return execute(*arguments)

    with rolled_back():
        submission = _submitted(event_of(size))
        with connection.execute_wrapper(count):
            approve(COMMAND_LINE, submission, Decisions(waive="invented"))
    return len(statements)


for _size in (10, 100, 1000):
    MEASUREMENTS[f"upload_{_size}"] = partial(upload_to_preview, _size)
    MEASUREMENTS[f"upload_{_size}_by_name"] = partial(upload_to_preview, _size, with_numbers=False)
    MEASUREMENTS[f"approval_{_size}"] = partial(approval, _size)
    MEASUREMENTS[f"approval_{_size}_queries"] = partial(approval_queries, _size)


def players_with_five_events() -> list[str]:
    counts = (
        EventResult.objects.filter(approval__system=MAIN)
        .values("player")
        .annotate(events=Count("no"))
    )
    keys = counts.filter(events=5).order_by("player").values_list("player", flat=True)[:200]
    elsewhere = (
        EventResult.objects.filter(player__among=list(keys))
        .exclude(approval__system=MAIN)
        .values("player")
    )
    return list(
        Player.objects.filter(pk__among=list(keys))
        .exclude(pk__in=elsewhere)
        .values_list("number", flat=True)
    )


@measurement
def player_page() -> float:
    visitor = Visitor()
    addresses = [f"/players/{number}/" for number in players_with_five_events()[:15]]
    return median(median_of(3, partial(visitor.get_uncached, address)) for address in addresses)


@measurement
def inbox() -> float:
    return median_of(25, partial(Visitor("officer").get, "/desk/officer/"))
