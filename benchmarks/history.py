"""Times verifying, issuing and correcting, and their baselines."""

from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import msgspec
from django.db import connection

from accounts.actors import COMMAND_LINE
from benchmarks.specs import AMATEUR, LATEST_LIST, NEXT_LIST, Figures, run_option
from benchmarks.stock import StockGame, latest_entries
from benchmarks.timing import rolled_back, run_command, seconds_for
from common.db.bulk import insert_rows
from players.models import Player
from publication.corrections.applying import preview_correction
from publication.corrections.requests import Amend
from publication.trials.effects import effect_of
from publication.trials.running import run_trial
from publication.verification import verify
from ratings.models import Approval, ListEntry, RatingList

GAME_COLUMNS = ("event", "round", "white", "black", "outcome")
ENTRY_COLUMNS = [
    field.attname for field in ListEntry._meta.concrete_fields if field.name != "rating_list"
]
MOST_REVISED_ROWS = 1000
OTHER_K = Amend(AMATEUR, start=None, values={"k": "20"})


def time_verify() -> Figures:
    return Figures(cold=seconds_for(run_command, "verify"))


def time_verify_of_one_system(system: str) -> Figures:
    return Figures(cold=seconds_for(verify, systems=[system]))


def time_amendment_preview() -> Figures:
    """Previews another K from the beginning, which changes every result and every list."""
    return Figures(cold=seconds_for(lambda: effect_of(preview_correction(COMMAND_LINE, OTHER_K))))


def time_trial() -> Figures:
    return Figures(cold=seconds_for(run_trial, COMMAND_LINE, OTHER_K))


def time_fetching_history() -> Figures:
    """Times reading every game and list row, with the games in an ordinary table."""
    with connection.schema_editor() as editor:
        editor.create_model(StockGame)
        _copy_games()
    try:
        return Figures(cold=seconds_for(_fetch_history))
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(StockGame)


def _copy_games() -> None:
    for approval in Approval.objects.select_related("submission").iterator(200):
        rows = [
            (approval.pk, game.round, game.white, game.black, game.outcome)
            for game in approval.submission.report.games
        ]
        insert_rows(StockGame, GAME_COLUMNS, rows)


def _fetch_history() -> None:
    list(StockGame.objects.values_list(*GAME_COLUMNS))
    for rating_list in RatingList.objects.all():
        list(ListEntry.objects.filter(rating_list=rating_list).values_list(*ENTRY_COLUMNS))


def time_issuing() -> Figures:
    with rolled_back():
        seconds = seconds_for(run_command, "publish", "--system", AMATEUR, "--through", NEXT_LIST)
        if not RatingList.objects.filter(system=AMATEUR, date=NEXT_LIST).exists():
            raise AssertionError("No list was issued.")
    return Figures(cold=seconds)


def time_bulk_create() -> Figures:
    """Times only writing a list, whose rows have been read already."""
    rows = list(latest_entries(AMATEUR).values(*ENTRY_COLUMNS))

    def write(list_id: int) -> None:
        entries = [ListEntry(rating_list_id=list_id, **row) for row in rows]
        ListEntry.objects.bulk_create(entries, batch_size=2000)

    with rolled_back():
        rating_list = RatingList.objects.create(system=AMATEUR, date=NEXT_LIST)
        return Figures(cold=seconds_for(write, rating_list.pk))


def time_correction() -> Figures:
    """Corrects several events, a year older than the latest list. The warm figure is their mean."""
    year_old = Approval.objects.filter(system=AMATEUR, end__lt=LATEST_LIST - timedelta(days=365))
    approvals = list(year_old.order_by("-end", "pk")[: 2 * run_option("repeats")])
    cold = _time_changing_one_result(approvals[0])
    return Figures(cold=cold, warm=mean(map(_time_changing_one_result, approvals)))


def time_old_correction() -> Figures:
    """Corrects one game of eight years ago. Rounding soon stops it from spreading."""
    with rolled_back():
        return Figures(cold=_time_reversing_results(_eight_year_old_event(), games=1))


def time_spreading_correction() -> Figures:
    """Reverses all of an event's results, eight years ago."""
    with rolled_back():
        seconds = _time_reversing_results(_eight_year_old_event(), games=None)
        reached = ListEntry.objects.filter(layer__gt=1).values("player").distinct().count()
    if reached < Player.objects.count() / 2:
        raise AssertionError(f"The correction reached only {reached} players.")
    return Figures(cold=seconds)


def _eight_year_old_event() -> Approval:
    return Approval.objects.filter(end__lt=NEXT_LIST - timedelta(days=8 * 365)).latest("end", "pk")


def _time_changing_one_result(approval: Approval) -> float:
    with rolled_back():
        seconds = _time_reversing_results(approval, games=1)
        revised_rows = ListEntry.objects.filter(layer__gt=1).count()
    if not 0 < revised_rows < MOST_REVISED_ROWS:
        raise AssertionError(f"The correction stored {revised_rows} list rows.")
    return seconds


def _time_reversing_results(approval: Approval, games: int | None) -> float:
    """Gives the event's first `games`, or all of them, another winner."""
    corrected = deepcopy(approval.submission.report)
    for game in corrected.games[:games]:
        game.outcome = "black" if game.outcome == "white" else "white"
        game.played = True

    with TemporaryDirectory() as folder:
        path = Path(folder, "corrected.json")
        path.write_bytes(msgspec.json.encode(corrected))
        return seconds_for(run_command, "correct", approval.pk, path, "--reason", "invented")
