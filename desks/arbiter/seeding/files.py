"""Writes a seeding list's file: an entry list's at once, and a whole region's as a job."""

from collections.abc import Iterable
from datetime import date
from itertools import chain
from typing import IO, Any

from django.utils.translation import gettext as _

from accounts.actors import Actor
from accounts.audit import record
from accounts.jobs.store import JobFile, new_job_file
from accounts.templatetags.systems import system_title
from common.findings import Refusal, text
from common.spreadsheets.writing import csv_chunks, file_name, write_xlsx
from common.templatetags.office import day
from desks.arbiter.seeding.lists import Seed, SeedingRatings, seeding_sheet
from players.models import Player
from tournaments.formats.swiss_manager.rating_list import COLUMNS, swiss_manager_row

EXCEL = "excel"  # Any other layout is Swiss-Manager's.


def write_region(actor: Actor, system: str, first_day: date, path: str, layout: str) -> JobFile:
    ratings = SeedingRatings(system, first_day)
    if ratings.rulebook.has_sign_off and not actor.covers(path):
        message = text(
            "Local ratings that are not signed off stay within their authority. Choose a region "
            "within yours, paste your entrants, or download the public list."
        )
        raise Refusal(message)
    # The region's players are those whom someone at its authority would cover.
    in_region = Actor(None, "", authority_path=path).covering("home__path")
    seeds = ratings.for_region(Player.objects.filter(in_region))
    file = new_job_file(seeding_name(ratings, layout))
    with file.path.open("wb") as target:
        write_seeds(target, ratings, seeds, layout)
    log_download(actor, system, region=path)
    return file


def seeding_name(ratings: SeedingRatings, layout: str) -> str:
    stem = f"seeding-{ratings.rulebook.system}-{ratings.day}"
    return file_name(stem, "xlsx" if layout == EXCEL else "csv")


def write_seeds(
    target: IO[bytes], ratings: SeedingRatings, seeds: Iterable[Seed], layout: str
) -> None:
    if layout == EXCEL:
        list_date = day(ratings.in_force.date if ratings.in_force else None)
        titles = [
            f"{system_title(ratings.rulebook.system)} {_('Seeding list')}",
            f"{_('List in force')}: {list_date}",
        ]
        write_xlsx(target, [seeding_sheet(seeds, titles)])
    else:
        rows = (swiss_manager_row(seed.player, seed.rating) for seed in seeds)
        target.writelines(chunk.encode() for chunk in csv_chunks(chain([COLUMNS], rows)))


def log_download(actor: Actor, system: str, **details: Any) -> None:
    summary = text("Downloaded a seeding list.")
    path = actor.authority_path
    record(actor, "seeding-list", summary, system=system, authority_path=path, **details)
