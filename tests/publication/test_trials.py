"""Trials, and the summary of what other values would do."""

from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.actors import COMMAND_LINE
from accounts.models import AuditEntry
from publication.corrections.applying import preview_correction
from publication.corrections.requests import Amend
from publication.trials.effects import effect_of, move_of
from publication.trials.running import run_trial
from rating_engine.predictions import Accuracy, predict
from rating_engine.values import FORFEIT, Game
from tests.office import AMATEUR, approved, day, every_list, issue, open_with, report_of, run
from tournaments.amendments import Amendment

pytestmark = pytest.mark.django_db


@pytest.fixture
def past(set_today):
    """A beats B in each of two years. C last played in March 2024."""
    set_today("2024-02-01")
    open_with(AMATEUR, "2024-02-01", A=1600, B=1600, C=1700, D=1700)
    set_today("2025-06-20")
    approved(report_of(AMATEUR, "2024-03-10", "C-D:="))
    approved(report_of(AMATEUR, "2024-10-10", "A-B:1"))
    approved(report_of(AMATEUR, "2025-02-10", "A-B:1"))
    issue(AMATEUR, "2025-06-01")


def trial_of(start=None, **values):
    return run_trial(COMMAND_LINE, Amend(AMATEUR, start and day(start), values))


def printed_by(*words):
    printed = StringIO()
    call_command(*words, stdout=printed, stderr=printed)
    return printed.getvalue()


def test_only_played_games_between_rated_entrants_are_predicted():
    games = [Game(1, 1, 2, 2), Game(2, 2, 1, 1), Game(3, 1, 2, 2, FORFEIT), Game(4, 1, 3, 2)]
    accuracy = Accuracy()
    accuracy.add(predict(games, {1: 2000, 2: 1500}, cap=200))
    assert accuracy.games == 2
    assert accuracy.mean_squared_error == Decimal("0.0626")  # (.24² + .26²) / 2


def test_a_trial_scores_both_sets_on_the_same_games_by_year(past):
    trial = trial_of(k="40")
    errors = {
        year: (each.tried.games, each.present.mean_squared_error, each.tried.mean_squared_error)
        for year, each in trial.years.items()
    }
    # In 2025, A leads by 10 points (.51) or by 40 (.56).
    assert errors == {
        2024: (2, Decimal("0.1250"), Decimal("0.1250")),
        2025: (1, Decimal("0.2401"), Decimal("0.1936")),
    }
    assert "The tried values predicted better" in str(trial.total.verdict())
    assert list(trial_of("2025-01-01", k="40").years) == [2025]


def test_a_trial_stores_nothing_and_agrees_with_the_preview(past):
    before = every_list(), AuditEntry.objects.count()
    request = Amend(AMATEUR, None, {"k": "40", "idle_years": "1"})
    effect = run_trial(COMMAND_LINE, request).effect
    assert (every_list(), AuditEntry.objects.count()) == before
    assert not Amendment.objects.exists()
    assert [move_of(entry) for entry in effect.moved] == [28, -28]
    assert [entry.player for entry in effect.lapsed] == ["C", "D"]
    assert effect.before == {1610: 1, 1590: 1, 1700: 2}
    assert effect.after == {1638: 1, 1562: 1}
    assert effect_of(preview_correction(COMMAND_LINE, request)) == effect


def test_a_longer_idle_period_gives_ratings_back(past):
    run("amend", "--system", AMATEUR, "--set", "idle_years=1", "--reason", "vote")
    assert [entry.player for entry in trial_of(idle_years="2").effect.gained] == ["C", "D"]


def test_the_command_prints_one_summary_for_a_trial_and_a_dry_run(past):
    words = ["amend", "--system", AMATEUR, "--set", "k=40"]
    summary = "Ratings that rise: 1. Ratings that fall: 1. The largest move is +28."
    trial = printed_by(*words, "--trial")
    assert "year\t2025\t1\t0.2401\t0.1936\t0.2500" in trial
    assert summary in trial
    assert summary in printed_by(*words, "--reason", "vote", "--dry-run")
    assert "nobody moves yet" in printed_by(*words, "--from", "2026-01-01", "--reason", "vote")
    assert "holds only until" not in printed_by(*words, "--trial")
    run("amend", "--system", AMATEUR, "--set", "k=10", "--from", "2026-01-01", "--reason", "vote")
    assert "holds only until" in printed_by(*words, "--trial")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--set", "list_months=1"], "cannot try other months"),
        (["--set", "k=20", "--from", "2026-01-01"], "must start by the latest list"),
    ],
)
def test_a_trial_that_cannot_be_run_is_refused(past, words, cause):
    with pytest.raises(CommandError, match=cause):
        run("amend", "--system", AMATEUR, *words, "--trial")
