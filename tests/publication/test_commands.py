"""The commands, as an office scripts them."""

import csv
import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError

from players.models import Player
from ratings.models import Approval, RatingList
from tests.office import (
    AMATEUR,
    DRAUGHTS,
    LOCAL,
    every_list,
    open_with,
    player,
    ratings_on,
    register,
    report_of,
    run,
)
from tournaments.models import Section

pytestmark = pytest.mark.django_db
HISTORIES = sorted(
    path.parent for path in (Path(__file__).parent / "histories").glob("*/steps.txt")
)
APPROVE = ("--approve", "--waive", "archive")


def rows_in(table):
    return list(csv.DictReader(StringIO(table.lstrip("\ufeff"))))


def figures_in(rows, columns):
    """Returns each player's cells. Of a removed player, only the status and rating are compared."""
    figures = {}
    for row in rows:
        compared = ("status", "rating") if row["status"] == "removed" else columns
        figures[row["id"]] = [row[column] for column in compared]
    return figures


def argument_for(word, folder, ids):
    if word in ids:
        return ids[word]
    path = folder / word
    return path if path.is_file() else word


@pytest.mark.parametrize("folder", HISTORIES, ids=lambda folder: folder.name)
def test_a_history_of_years_gives_the_lists_of_a_separate_calculation(folder):
    """Each step is a command.

    `@FILE` is the id that FILE was submitted under, and `= FILE` is the list that it must print.
    """
    ids = {}
    for step in (folder / "steps.txt").read_text().splitlines()[1:]:
        line, _, expected = step.partition(" = ")
        words = line.split()
        printed = run(*(argument_for(word, folder, ids) for word in words))
        if words[0] == "submit":
            files = [f"@{word}" for word in words if word.endswith(".json")]
            ids |= zip(files, (row.split()[0] for row in printed.splitlines()), strict=True)
        if expected:
            right = rows_in((folder / expected).read_text("utf-8"))
            columns = list(right[0])
            assert figures_in(rows_in(printed), columns) == figures_in(right, columns), expected


def test_submit_takes_all_files_or_none_and_names_the_one_at_fault(saved):
    register("A B")
    good = saved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    bad = saved(report_of(AMATEUR, "2025-03-10", "A-Z:1"))
    with pytest.raises(CommandError, match=f"(?s){bad.name}.*Player Z"):
        run("submit", good, bad, *APPROVE)
    assert not Section.objects.exists()


def test_submit_then_approve_needs_a_waiver_for_the_breaches(saved):
    register("A B")
    key = run("submit", saved(report_of(AMATEUR, "2025-02-10", "A-B:1"))).split()[0]
    with pytest.raises(CommandError, match="10 are allowed"):
        run("approve", key)
    assert run("approve", key, "--waive", "archive").split()[:3] == [key, "approved", "2025-04-01"]
    with pytest.raises(CommandError, match="awaiting approval"):
        run("approve", key, "--waive", "archive")


def test_register_new_registers_a_newcomer_of_two_files_once(saved):
    reports = [report_of(AMATEUR, start, "A-B:1") for start in ("2025-02-10", "2025-03-10")]
    for entrant in (each for report in reports for each in report.players):
        entrant.sex = "F"
    run("submit", *map(saved, reports), "--register-new", *APPROVE)
    run("publish", "--system", AMATEUR, "--through", "2025-04-01")
    assert ratings_on(AMATEUR, "2025-04-01") == {"A": 1310, "B": 1290}
    assert Player.objects.count() == 2


def test_a_founding_event_is_accepted_only_with_a_reason(saved):
    register("A B")
    path = saved(report_of(DRAUGHTS, "2025-02-10", "A-B:1", founding=True))
    with pytest.raises(CommandError, match="founding event needs a reason"):
        run("submit", path, "--approve")
    run("submit", path, *APPROVE)
    assert Approval.objects.get().event.terms.founding


def test_a_dry_run_says_what_would_change_and_changes_nothing(saved):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600, C=1500)
    key = run("submit", saved(report_of(AMATEUR, "2025-02-10", "A-B:1")), *APPROVE).split()[0]
    publish = ("publish", "--system", AMATEUR, "--through", "2025-04-01")
    foreseen = run(*publish, "--dry-run")
    assert RatingList.objects.count() == 1
    assert run(*publish) == foreseen
    before = every_list()
    corrected = saved(report_of(AMATEUR, "2025-02-10", "A-B:0"))
    printed = run("correct", key, corrected, "--reason", "scoresheet", "--dry-run")
    assert (
        "chess-amateur\t2025-04-01\t2\tA\tactive 1605 31 2025-02-11\tactive 1595 31 2025-02-11"
        in printed
    )
    run("withdraw", key, "--reason", "annulled", "--dry-run")
    run("merge_players", "C", "A", "--reason", "one person", "--dry-run")
    assert (every_list(), player("A").merged_into) == (before, None)
    assert Section.objects.get().submissions.count() == 1


def test_a_merge_can_be_undone_by_command():
    open_with(AMATEUR, "2025-02-01", A=1600, B=1500)
    with pytest.raises(CommandError, match="has not been merged"):
        run("merge_players", "A", "B", "--undo", "--reason", "two people")
    run("merge_players", "A", "B", "--reason", "one person")
    assert ratings_on(AMATEUR, "2025-02-01") == {"A": 1600}
    run("merge_players", "A", "B", "--undo", "--reason", "two people")
    assert ratings_on(AMATEUR, "2025-02-01") == {"A": 1600, "B": 1500}


def test_rate_prints_exact_figures_and_its_breaches(saved):
    report = report_of(AMATEUR, "2025-02-10", "A-B:=", rounds=1)
    report.players[0].rating = 1600
    printed = json.loads(run("rate", saved(report), "--json"), parse_float=str)
    first = printed["players"][0]
    right = {"games": 1, "score": "0.5", "average": 1500, "expected": "0.64", "change": "-1.4"}
    assert {key: first[key] for key in right} == right
    assert {"rounds", "sex-assumed"} <= {finding["code"] for finding in printed["findings"]}


def test_rate_asks_for_a_missing_fact_only_if_it_changes_a_figure(saved):
    few_facts = report_of(AMATEUR, "2025-02-10", "A-B:1", format=None, level=None, minutes=None)
    assert "Player A" in run("rate", saved(few_facts))
    nine_games = " ".join(f"A-{other}:1" for other in "BCDEFGHIJ")
    path = saved(report_of(LOCAL, "2025-02-10", nine_games, level="city", minutes=None))
    with pytest.raises(CommandError, match="--minutes"):
        run("rate", path)
    printed = json.loads(run("rate", path, "--minutes", "60", "--json"))
    assert printed["players"][0]["first_rating"] == 1314
