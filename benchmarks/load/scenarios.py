"""What else happens while the visitors read."""

import asyncio
import csv
import json
import subprocess
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from typing import NamedTuple

from benchmarks.load.crowd import Crowd
from benchmarks.load.people import WrongReply
from benchmarks.specs import AMATEUR, LATEST_LIST

LIST = f"/lists/{AMATEUR}/{LATEST_LIST}"
LOG_IN = "log-in"
QUIET = "visitors"
QUIET_LOG_INS = "log-ins"
SECONDS_FOR_A_COMMAND_TO_START = 3
SECONDS_BETWEEN_ARBITERS = 0.4
SECONDS_BETWEEN_EDITS = 3
CRAWLERS = 4
WARM_UP_PAGES = 200
GIVE_OFFICER_A_PASSWORD = """
officer = User.objects.get(username="officer")
officer.set_password({password!r})
officer.save()
"""


async def nothing(crowd: Crowd) -> None:
    pass


class Scenario(NamedTuple):
    name: str
    title: str
    act: Callable[[Crowd], Awaitable[None]]  # It is stopped when the time is up.
    prepare: Callable[[Crowd], Awaitable[None]] = nothing  # Before the visitors come.
    needs_new_office_after: bool = False


async def only_visitors(crowd: Crowd) -> None:
    await asyncio.Event().wait()


async def warm_up(crowd: Crowd) -> None:
    while crowd.pages.served < WARM_UP_PAGES and not crowd.pages.errors:
        await asyncio.sleep(0.1)


async def time_players_pages(crowd: Crowd) -> None:
    """Times pages one at a time. The parameter keeps each out of the cache."""
    person = crowd.person()
    for number in range(15):
        await crowd.others["a player, alone"].time(person.open(crowd.player_address()))
        address = f"/players/{crowd.contents.long_career}/?visit={number}"
        await crowd.others["144 events, alone"].time(person.open(address))


async def slow_phones(crowd: Crowd) -> None:
    phones = [crowd.person(is_slow=True) for _ in range(24)]
    tally = crowd.others["slow download"]
    await asyncio.gather(
        *(tally.time(phone.download(f"{LIST}.csv", slowly=True)) for phone in phones)
    )


async def different_files(crowd: Crowd) -> None:
    lists = [address for address in crowd.contents.lists if AMATEUR in address][-8:]
    files = [f"{each.rstrip('/')}.{kind}" for each in lists for kind in ("xlsx", "csv")]
    await _download_together(crowd, files)


async def one_file(crowd: Crowd) -> None:
    await _download_together(crowd, [f"{LIST}.xlsx"] * 20)


async def _download_together(crowd: Crowd, addresses: list[str]) -> None:
    tally = crowd.others["download"]
    await asyncio.gather(*(tally.time(crowd.person().download(each)) for each in addresses))


async def log_in_and_upload(crowd: Crowd) -> None:
    async def work(place: int, name: str) -> None:
        await asyncio.sleep(SECONDS_FOR_A_COMMAND_TO_START + place * SECONDS_BETWEEN_ARBITERS)
        arbiter = crowd.person()
        await crowd.others[LOG_IN].time(arbiter.log_in(name, crowd.contents.password))
        report = json.dumps(crowd.contents.report | {"name": f"{name}的比赛（虚构）"}).encode()
        upload = arbiter.send_form("/desk/arbiter/upload/", {"file": report})
        await crowd.others["upload"].time(upload)

    arbiters = enumerate(crowd.contents.arbiters)
    await asyncio.gather(*(work(place, name) for place, name in arbiters))


async def catch_up(crowd: Crowd, *, apart: bool = False) -> None:
    words = ["publish", "--system", AMATEUR, "--through", "2026-12-01"]
    command = _run_command(crowd, *words, apart=apart)
    await asyncio.gather(crowd.others["catch-up"].time(command), log_in_and_upload(crowd))


async def write_new_players(crowd: Crowd) -> None:
    with (crowd.side.home / "players.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "name", "sex"])
        for number, name in enumerate(crowd.contents.names):
            rows.writerow([f"N{number}", name, "M"])


async def import_players(crowd: Crowd, *, apart: bool = False) -> None:
    command = _run_command(crowd, "import_players", crowd.side.home / "players.csv", apart=apart)
    await asyncio.gather(crowd.others["import"].time(command), log_in_and_upload(crowd))


async def _run_command(crowd: Crowd, *words: object, apart: bool) -> None:
    with crowd.side.started(*words, apart=apart) as process:
        while process.poll() is None:
            await asyncio.sleep(0.1)
    if process.returncode:
        raise WrongReply(str(subprocess.CalledProcessError(process.returncode, str(words[0]))))


async def log_officer_in(crowd: Crowd) -> None:
    password = crowd.contents.password
    crowd.side.python(GIVE_OFFICER_A_PASSWORD.format(password=password))
    await crowd.person().log_in("officer", password)


async def edit_players(crowd: Crowd) -> None:
    officer = crowd.people[0]
    while True:
        address = f"/desk/register{crowd.player_address()}"
        edit = officer.send_form(address, {"name": "改名棋手"})
        await asyncio.gather(crowd.others["edit"].time(edit), asyncio.sleep(SECONDS_BETWEEN_EDITS))


async def large_event(crowd: Crowd) -> None:
    address = f"/tournaments/{crowd.contents.large_event}/"
    tally = crowd.others["event page"]
    await asyncio.gather(*(tally.time(crowd.person().open(address)) for _ in range(20)))


async def crawl_old_lists(crowd: Crowd) -> None:
    addresses = (f"{each}?page={page}" for page in count(1) for each in crowd.contents.lists)

    async def crawl() -> None:
        crawler = crowd.person()
        for address in addresses:
            await crowd.others["old list"].time(crawler.open(address))

    await asyncio.gather(*(crawl() for _ in range(CRAWLERS)))


SCENARIOS = [
    Scenario(QUIET, "50 visitors", only_visitors, prepare=time_players_pages),
    Scenario(QUIET_LOG_INS, "20 people log in and upload", log_in_and_upload),
    Scenario("edits", "a player is edited every 3 s", edit_players, prepare=log_officer_in),
    Scenario("crawlers", "4 crawlers read every old list", crawl_old_lists),
    Scenario("event", "20 people open the largest event", large_event, needs_new_office_after=True),
    Scenario("phones", "24 slow phones download a list", slow_phones, needs_new_office_after=True),
    Scenario("files", "16 different files", different_files, needs_new_office_after=True),
    Scenario("one-file", "20 people ask for one workbook", one_file, needs_new_office_after=True),
    Scenario("catch-up", "a catch-up, and 20 log-ins", catch_up, needs_new_office_after=True),
    Scenario(
        "import",
        "an import, and 20 log-ins",
        import_players,
        prepare=write_new_players,
        needs_new_office_after=True,
    ),
    Scenario(
        "catch-up-apart",
        "a catch-up from another terminal, and 20 log-ins",
        partial(catch_up, apart=True),
        needs_new_office_after=True,
    ),
    Scenario(
        "import-apart",
        "an import from another terminal, and 20 log-ins",
        partial(import_players, apart=True),
        prepare=write_new_players,
        needs_new_office_after=True,
    ),
]
