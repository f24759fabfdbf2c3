"""Times everyday work, whose cost should follow its own size and not the office's."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import Count, Q
from django.db.models.functions import Abs

from accounts.actors import COMMAND_LINE
from benchmarks.federation import approve_waiving_breaches, invent_event, submit_report
from benchmarks.specs import AMATEUR, NEXT_LIST, Figures
from benchmarks.timing import cold_and_warm, rolled_back, seconds_for
from benchmarks.visitors import Visitor, logged_in_client
from operations.demo.people import InventedPlayer
from players.models import Player
from ratings.models import EventResult
from tournaments.formats.trf.writing import write_trf
from tournaments.models import Submission
from tournaments.report import Report


def invent_upload(size: int) -> Report:
    """Returns a report of `size` registered players, which ends just before the next list."""
    random = Random(size)
    ids = random.sample(list(Player.objects.order_by("pk").values_list("pk", flat=True)), size)
    players = {player.number: player for player in Player.objects.filter(pk__in=ids).order_by("pk")}
    people = [InventedPlayer(player, strength=random.randrange(400)) for player in players.values()]
    start = NEXT_LIST - timedelta(days=5)
    report = invent_event(random, people, system=AMATEUR, start=start, name="计时用比赛（虚构）")
    for entrant in report.players:
        entrant.sex = players[entrant.id].sex
        entrant.birth_date = str(players[entrant.id].birth_year)
    return report


def time_upload(size: int) -> Figures:
    """Times posting a TRF and fetching its preview."""
    return _time_upload(invent_upload(size), pages=[""])


def time_upload_by_name(size: int) -> Figures:
    """Times the same for a file without the register's numbers, and fetching its candidates."""
    report = invent_upload(size)
    for entrant in report.players:
        entrant.id = None
    return _time_upload(report, pages=["", "who/"])


def _time_upload(report: Report, pages: list[str]) -> Figures:
    client = logged_in_client("arbiter")
    trf = write_trf(report)

    def upload() -> None:
        form = {"system": AMATEUR, "file": SimpleUploadedFile("event.trf", trf)}
        event_address = client.post("/desk/arbiter/upload/", form)["Location"]
        for page in pages:
            status = client.get(event_address + page).status_code
            if status != 200:
                raise AssertionError(f"{event_address}{page} gave {status}")

    def attempt() -> float:
        with rolled_back():
            return seconds_for(upload)

    return cold_and_warm(attempt)


def time_approval(size: int) -> Figures:
    report = invent_upload(size)

    def attempt() -> float:
        with rolled_back():
            return seconds_for(approve_waiving_breaches, _submit_and_reload(report))

    return cold_and_warm(attempt, is_quick=True)


def count_approval_queries(size: int) -> Figures:
    """Counts the statements of one approval. A bulk write counts as one."""
    statements = []

    def record(execute: Callable[..., object], sql: str, *arguments: object) -> object:
        statements.append(sql)
        return execute(sql, *arguments)

    with rolled_back():
        submission = _submit_and_reload(invent_upload(size))
        with connection.execute_wrapper(record):
            seconds = seconds_for(approve_waiving_breaches, submission)
    return Figures(cold=seconds, queries=len(statements))


def _submit_and_reload(report: Report) -> Submission:
    """Returns the submission with nothing cached on it, as an officer's request would have it."""
    return Submission.objects.get(pk=submit_report(COMMAND_LINE, report).pk)


def typical_players() -> list[str]:
    """Returns the numbers of 15 players whose careers are alike in an office of any size.

    They are the nearest to five events, with all of those in amateur chess.
    """
    sample = list(Player.objects.order_by("pk").values_list("pk", flat=True)[:2000])
    careers = (
        EventResult.objects.filter(player__in=sample)
        .values("player__number")
        .annotate(
            other_events=Count("no", filter=~Q(approval__system=AMATEUR)),
            distance=Abs(Count("no") - 5),
        )
        .order_by("other_events", "distance", "player__number")
    )
    return [career["player__number"] for career in careers[:15]]


def time_player_pages() -> Figures:
    visitor = Visitor()
    addresses = [f"/players/{number}/" for number in typical_players()]
    return cold_and_warm(*(partial(visitor.time_uncached_page, each) for each in addresses))


def time_inbox() -> Figures:
    return cold_and_warm(partial(Visitor("officer").time_page, "/desk/officer/"), is_quick=True)
