"""Every page, API call, command and task that has no row of its own, to find any that grows faster than its job."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from django.db.models import Count, Exists, OuterRef
from django.urls import reverse

from benchmarks.desks import event_of, players_with_five_events
from benchmarks.federation import LAST_DUE, MAIN
from benchmarks.timing import seconds_for
from benchmarks.visitors import Visitor
from common.tasks.app import PERIODIC_TASKS, app
from players.models import Player
from ratings.models import Approval, EventResult
from ratings.systems import Calendar
from tests.processes import MANAGE
from tournaments.models import Tournament

Work = tuple[str, Callable[[], object]]
LOCAL = "chess-local"


def _pages(player: str, event: int) -> Iterator[Work]:
    day, local_day = (Calendar(system).lists[-1].date for system in (MAIN, LOCAL))
    waiting = Tournament.objects.filter(state=Tournament.State.SUBMITTED).earliest("pk").pk
    lists = f"/lists/{MAIN}"
    addresses = {
        None: [
            "/", "/healthz", "/lists/", f"/lists/{LOCAL}/", f"{lists}/?view=gainers", f"{lists}/?age=U10&sex=F",
            f"{lists}/archive/", f"{lists}/{day}/revisions/", f"{lists}/{day}.csv", f"{lists}/{day}/swiss-manager.csv",
            "/players/?q=王", "/players/?q=wzh", f"/players/{player}/certificate/{MAIN}/{day}/",
            f"/players/{player}/query/", "/tournaments/", "/tournaments/?q=公开赛", f"/tournaments/{event}/",
            f"/tournaments/{event}/1/", "/calculator/", f"/rules/{MAIN}/",
            "/api/v1/lists", f"/api/v1{lists}", f"/api/v1{lists}/{day}", "/api/v1/players?q=王",
            f"/api/v1/players/{player}", "/api/v1/tournaments", f"/api/v1/tournaments/{event}",
        ],
        "arbiter": [
            reverse("arbiter:home"), reverse("arbiter:upload"), reverse("arbiter:seeding"),
            reverse("arbiter:event", args=[waiting]), reverse("arbiter:paper", args=[waiting, "sheet"]),
        ],
        "officer": [
            *(reverse(name) for name in (
                "officer:masked", "officer:systems", "officer:corrections", "officer:history", "register:search",
                "register:consent", "register:duplicates", "register:export", "people:audit", "operations:status",
            )),
            *(reverse(f"officer:{name}", args=[MAIN]) for name in ("system", "draft")),
            reverse("officer:go_live", args=[MAIN]), reverse("officer:sign_off", args=[LOCAL, local_day]),
            reverse("officer:review", args=[waiting]), reverse("officer:correct", args=[event]),
            reverse("officer:mend_facts", args=[player]), reverse("register:player", args=[player]),
            reverse("register:search") + "?q=王", reverse("people:audit") + f"?q=tournament:{event}",
        ],
    }  # fmt: skip
    for role, group in addresses.items():
        visitor = Visitor(role)
        for address in group:
            name = (
                address.replace(player, "N")
                .replace(f"/{event}/", "/N/")
                .replace(f"/{waiting}/", "/N/")
            )
            yield name.removesuffix(str(event)), partial(visitor.get_uncached, address)


def _commands(player: str, event: int, folder: Path) -> Iterator[Work]:
    report = folder / "report.json"
    report.write_bytes(msgspec.json.encode(event_of(100)))
    idle = Player.objects.filter(~Exists(EventResult.objects.filter(player=OuterRef("pk")))).latest(
        "pk"
    )
    reason = ("--reason", "invented", "--dry-run")
    for words in [
        ("read_report", report), ("rate", report, "--json"),
        ("submit", report, "--approve", "--waive", "invented", "--dry-run"),
        ("publish", "--system", MAIN, "--through", LAST_DUE, "--dry-run"),
        ("export_list", "--system", MAIN, "--date", Calendar(MAIN).lists[-1].date),
        ("withdraw", event, *reason), ("merge_players", idle.number, player, *reason),
        ("backup", folder / "backup.zip"),
    ]:  # fmt: skip
        yield words[0], partial(_run, *words)
    elsewhere = {"RATINGS_OFFICE_HOME": str(folder / "restored"), "DATABASE_URL": ""}
    yield "restore, into SQLite", partial(_run, "restore", folder / "backup.zip", **elsewhere)


def _run(*words: object, **settings: str) -> None:
    command = [sys.executable, str(MANAGE), *map(str, words)]
    done = subprocess.run(
        command,
        env=os.environ | settings,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise AssertionError(done.stderr)


def _tasks() -> Iterator[Work]:
    app.loader.import_default_modules()
    return ((name, app.tasks[name]) for name in PERIODIC_TASKS)


def time_everything() -> dict[str, float]:
    """Pages and tasks at their best of three. A command runs once, and its time includes starting Python."""
    player = players_with_five_events()[0]
    sized = Approval.objects.filter(system=MAIN, end__year=2023).annotate(size=Count("results"))
    event = sized.filter(size__range=(35, 45)).latest("end", "pk").pk
    seconds = {
        name: min(seconds_for(work) for _ in range(3))
        for name, work in (*_pages(player, event), *_tasks())
    }
    with TemporaryDirectory() as folder:
        return seconds | {
            name: seconds_for(work) for name, work in _commands(player, event, Path(folder))
        }
