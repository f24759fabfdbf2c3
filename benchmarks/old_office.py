"""A small office with a long past, in which a correction of an old game reaches most players.

Its players meet one another all the time: 150 games to a player, over ten years and 60 lists.
"""

from datetime import date, timedelta
from random import Random

from django.db import transaction

from accounts.actors import COMMAND_LINE
from accounts.models import Authority
from benchmarks.federation import approve_waiving_breaches, invent_event, submit_report
from benchmarks.specs import AMATEUR, NEXT_LIST, Figures, run_option
from benchmarks.timing import run_command, seconds_for
from operations.demo.people import InventedPlayer, invent_player
from players.register import register_players
from ratings.opening.loading import OpeningRow, open_system

OPENING_LIST = date(2015, 2, 1)
GAMES_PER_PLAYER = 150
LARGEST_EVENT = 100


def time_loading() -> Figures:
    """Fills the empty office that this process runs in."""
    return Figures(cold=seconds_for(_load, run_option("players"), Random(run_option("seed"))))


def _load(size: int, random: Random) -> None:
    home = Authority.objects.filter(level="province").earliest("pk")
    people = [
        invent_player(random, f"{number:07}", home, OPENING_LIST.year, 0) for number in range(size)
    ]
    register_players(COMMAND_LINE, [person.record for person in people])
    open_system(COMMAND_LINE, AMATEUR, OPENING_LIST, [_opening_row(person) for person in people])

    total_games = size * GAMES_PER_PLAYER
    days = (NEXT_LIST - OPENING_LIST).days
    games = 0
    while games < total_games:
        start = OPENING_LIST + timedelta(days=days * games // total_games)
        entrants = random.sample(people, min(LARGEST_EVENT, size))
        name = f"第{games}号公开赛（虚构）"
        report = invent_event(random, entrants, system=AMATEUR, start=start, name=name)
        run_command("publish", "--system", AMATEUR, "--through", start)
        with transaction.atomic():
            approve_waiving_breaches(submit_report(COMMAND_LINE, report))
        games += len(report.games)
    run_command("publish", "--system", AMATEUR, "--through", NEXT_LIST)


def _opening_row(person: InventedPlayer) -> OpeningRow:
    return OpeningRow(
        player=person.record.pk, female=person.record.sex == "F", rating=1600 + person.strength
    )
