"""Verifying, issuing and correcting, and what each is measured against."""

from datetime import timedelta
from statistics import mean

import msgspec
from django.db import connection

from accounts.actors import COMMAND_LINE
from benchmarks import stock
from benchmarks.federation import LAST_DUE, MAIN
from benchmarks.timing import measurement, rolled_back, seconds_for
from common.db.bulk import insert_rows
from publication.corrections.applying import apply_correction, preview_correction
from publication.corrections.requests import Replace
from publication.issuing import issue_lists
from publication.verification import verify
from ratings.approval.review import standing_decisions
from ratings.models import Approval, ListEntry, RatingList
from ratings.storage.lists import FIGURES, read_rows
from ratings.systems import Calendar
from tournaments.submissions.drafts import copy_version, edit_draft

GAME_COLUMNS = ("event", "round", "white", "black", "halves")
CORRECTIONS = 10


@measurement
def verify_history() -> float:
    def work() -> None:
        if differences := verify():
            raise AssertionError(differences[0])

    return seconds_for(work)


@measurement
def fetch_history() -> float:
    with connection.schema_editor() as editor:
        editor.create_model(stock.Game)
        for approval in Approval.objects.iterator(200):
            insert_rows(
                stock.Game,
                GAME_COLUMNS,
                [(approval.pk, *game[:4]) for game in approval.event.games],
            )

    def work() -> None:
        list(stock.Game.objects.values_list(*GAME_COLUMNS))
        for rating_list in RatingList.objects.all():
            list(ListEntry.objects.filter(rating_list=rating_list).values_list("player", *FIGURES))

    try:
        return seconds_for(work)
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(stock.Game)


@measurement
def issue_list() -> float:
    with rolled_back():
        return seconds_for(lambda: issue_lists(COMMAND_LINE, MAIN, LAST_DUE))


@measurement
def bulk_create_list() -> float:
    latest = Calendar(MAIN).lists[-1]
    rows = [
        dict(zip((*FIGURES, "player_id", "layer"), row, strict=True))
        for row in read_rows(latest, layer=1)
    ]
    with rolled_back():
        key = RatingList.objects.create(system=MAIN, date=LAST_DUE).pk
        return seconds_for(
            lambda: ListEntry.objects.bulk_create(
                [ListEntry(rating_list_id=key, **row) for row in rows], 2000
            )
        )


@measurement
def correct_one_game() -> float:
    """The mean over the first events that are a year older than the latest list."""
    year_old = Approval.objects.filter(
        system=MAIN, end__lt=Calendar(MAIN).lists[-1].date - timedelta(365)
    )
    return mean(map(_correct, year_old.order_by("-end", "pk")[:CORRECTIONS]))


def _correct(approval: Approval) -> float:
    stored = ListEntry.objects.filter(layer__gt=1)
    with rolled_back():
        draft = copy_version(COMMAND_LINE, approval.tournament)
        first, *others = draft.report.games
        reversed_ = msgspec.structs.replace(
            first, outcome="black" if first.outcome == "white" else "white", played=True
        )
        edit_draft(COMMAND_LINE, draft, games=[reversed_, *others])
        request = Replace(draft.pk, draft.edits, standing_decisions(draft, approval))
        seconds = seconds_for(
            lambda: apply_correction(
                COMMAND_LINE, request, "invented", preview_correction(COMMAND_LINE, request).token
            )
        )
        if not 0 < stored.count() < 1000:
            raise AssertionError(f"The correction stored {stored.count()} list rows.")
        return seconds
