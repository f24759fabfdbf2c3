"""Times every other page, command and task, to find any that grows faster than its job."""

import csv
from functools import partial
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.conf import settings
from django.db.models import Count, Exists, OuterRef

from accounts.actors import COMMAND_LINE
from accounts.models import Authority
from benchmarks.desks import invent_upload, typical_players
from benchmarks.specs import AMATEUR, ISSUED_THROUGH, LATEST_LIST, NEXT_LIST, Figures
from benchmarks.timing import cold_and_warm, run_command, seconds_for
from benchmarks.visitors import Visitor
from common.spreadsheets.writing import csv_bytes
from common.tasks.app import PERIODIC_TASKS, app
from families.links import add_link
from players.models import Player
from ratings.models import Approval, EventResult
from tests.processes import Office
from tournaments.models import Section

USUAL_EVENT_SIZE = 40


def time_page(role: str | None, address: str) -> Figures:
    """Pages that work through a whole list are slow, so each has only one warm run."""
    blanks = _examples()
    if "{family}" in address:
        blanks["family"] = add_link(COMMAND_LINE, str(blanks["player"])).path
    address = address.format(**blanks)
    visitor = Visitor(role)
    cold = visitor.time_uncached_page(address)
    return Figures(cold=cold, warm=visitor.time_uncached_page(address))


def time_command(command: str) -> Figures:
    """Runs the command as a user would, so the time includes starting Python."""
    report = settings.HOME / "report.json"
    report.write_bytes(msgspec.json.encode(invent_upload(100)))
    results = EventResult.objects.filter(player=OuterRef("pk"))
    idle_player = Player.objects.filter(~Exists(results)).latest("pk")
    blanks = _examples() | {"report": report, "idle_player": idle_player, "backup": _backup_path()}
    home = Player.objects.get(number=blanks["player"]).home
    blanks["other_home"] = Authority.objects.exclude(pk=home.pk).latest("pk").path
    if "{their_list}" in command:
        blanks["their_list"] = _write_their_list()
    words = [word.format(**blanks) for word in command.split()]
    return Figures(cold=seconds_for(Office(settings.HOME).run, *words))


def time_restore() -> Figures:
    if not _backup_path().exists():
        run_command("backup", _backup_path())
    with TemporaryDirectory() as folder:
        new_office = Office(Path(folder, "restored"), DATABASE_URL="")
        return Figures(cold=seconds_for(new_office.run, "restore", _backup_path()))


def time_periodic_tasks() -> Figures:
    """Times one run of them all. The cold one makes the night's backup, if that is due."""
    app.loader.import_default_modules()

    def run_all() -> None:
        for name in PERIODIC_TASKS:
            app.tasks[name]()

    return cold_and_warm(partial(seconds_for, run_all))


def _write_their_list() -> Path:
    """Writes the latest list with one rating changed, so that every reading has to be tried."""
    office = Office(settings.HOME)
    copy = office.run("export_list", "--system", AMATEUR, "--date", LATEST_LIST)
    ratings = {row["id"]: row["rating"] for row in csv.DictReader(StringIO(copy)) if row["rating"]}
    ratings[next(iter(ratings))] = "1999"
    path = settings.HOME / "their-list.csv"
    path.write_bytes(csv_bytes([("id", "rating"), *ratings.items()]))
    return path


def _backup_path() -> Path:
    return settings.HOME / "backup.zip"


def _examples() -> dict[str, object]:
    """Returns a player, an old event and a waiting report of about the same size in any office."""
    first_year = Approval.objects.filter(system=AMATEUR, end__year=2023).order_by("-end", "pk")
    sizes = dict(first_year[:30].annotate(size=Count("results")).values_list("pk", "size"))
    return {
        "system": AMATEUR,
        "date": LATEST_LIST,
        "local_date": ISSUED_THROUGH,
        "next_date": NEXT_LIST,
        "player": typical_players()[0],
        "event": min(sizes, key=lambda event: abs(sizes[event] - USUAL_EVENT_SIZE)),
        "waiting": Section.objects.filter(state=Section.State.SUBMITTED).earliest("pk").pk,
    }
