"""A small office, filled through the real actions. Each player is named after their number."""

from contextlib import contextmanager
from datetime import date, timedelta
from io import StringIO

from django.core.management import call_command
from django.db import transaction

from accounts.actors import COMMAND_LINE
from players.models import Player
from players.register import register_players
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Replace
from publication.issuing import issue_lists
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.approval.review import default_decisions
from ratings.models import Approval, RatingList
from ratings.opening.loading import OpeningRow, open_system
from ratings.storage.lists import find_revision, listed_entries
from tests.conftest import authority_at
from tests.sessions import sessions_put_back
from tournaments.report import Reading, Report, ReportEntrant, ReportGame
from tournaments.submissions.drafts import start_draft, start_version
from tournaments.submissions.submitting import submit

AMATEUR = "chess-amateur"
LOCAL = "chess-local"
DRAUGHTS = "draughts-100"
OUTCOMES = {"1": "white", "=": "draw", "0": "black"}


def day(iso):
    return date.fromisoformat(str(iso))


def register(numbers, sex="M", home="", **facts):
    authority = authority_at(home)
    players = [
        Player(number=each, name=f"Player {each}", sex=sex, home=authority, **facts)
        for each in numbers.split()
    ]
    return register_players(COMMAND_LINE, players)


def player(number):
    return Player.objects.get(number=number)


def open_with(system, dated, **ratings):
    """Each rating is a figure, or a tuple of the figure and further fields of `OpeningRow`."""
    known = set(Player.objects.values_list("number", flat=True))
    register(" ".join(sorted(ratings.keys() - known)))
    rows = [
        OpeningRow(
            player(number).pk,
            player(number).sex == "F",
            *(row if isinstance(row, tuple) else (row,)),
        )
        for number, row in ratings.items()
    ]
    return open_system(COMMAND_LINE, system, day(dated), rows)


def report_of(system, start, games, days=1, **facts):
    """`games` is like `A-B:1 A-C:=`, one round each, with White's result."""
    numbers = {}  # Starting numbers, in order of first appearance.
    report_games = []
    for round_number, game in enumerate(games.split(), 1):
        pairing, result = game.split(":")
        white, black = pairing.split("-")
        numbers.setdefault(white, len(numbers) + 1)
        numbers.setdefault(black, len(numbers) + 1)
        report_games.append(
            ReportGame(
                round=round_number,
                white=numbers[white],
                black=numbers[black],
                outcome=OUTCOMES[result],
            )
        )
    defaults = {
        "name": f"Open of {start}",
        "format": "swiss",
        "level": "national",
        "rounds": 9,
        "minutes": 90,
    }
    return Report(
        system=system,
        start=day(start),
        end=day(start) + timedelta(days),
        players=[
            ReportEntrant(no=no, id=each, name=f"Player {each}") for each, no in numbers.items()
        ],
        games=report_games,
        **defaults | facts,
    )


def submitted(report, actor=COMMAND_LINE):
    draft = start_draft(actor, Reading(report))
    submit(actor, draft)
    return draft


def approved(report):
    return approve(COMMAND_LINE, submitted(report), Decisions.requested(report, waive="archive"))


def issue(system, through):
    return issue_lists(COMMAND_LINE, system, day(through))


def replacement(event, report, actor=COMMAND_LINE, waive="archive"):
    approval = Approval.objects.get(pk=event)
    draft = start_version(actor, approval.section, Reading(report))
    return Replace(draft.pk, draft.edits, default_decisions(draft, approval, waive))


def correct(request):
    return apply_correction(COMMAND_LINE, request, "scoresheets")


def rows_on(system, dated, revision=None):
    """Returns (status, rating, games, last played) by player number."""
    found = listed_entries(find_revision(system, day(dated), revision))
    rows = found.values_list("player__number", "status", "rating", "games", "last_played")
    return {number: tuple(figures) for number, *figures in rows}


def ratings_on(system, dated, revision=None):
    found = listed_entries(find_revision(system, day(dated), revision))
    return dict(found.values_list("player__number", "rating"))


def every_list():
    lists = RatingList.objects.values_list("system", "date")
    return {
        (system, dated): (rows_on(system, dated), find_revision(system, dated).checksum)
        for system, dated in lists
    }


@contextmanager
def undone():
    with sessions_put_back(), transaction.atomic():
        yield
        transaction.set_rollback(True)


def run(*words):
    """A command's standard output."""
    printed = StringIO()
    call_command(*map(str, words), stdout=printed, stderr=StringIO())
    return printed.getvalue()
