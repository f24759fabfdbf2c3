"""Whole histories, made from a seed, reach the same lists by two ways through the real actions."""

from copy import deepcopy
from datetime import timedelta
from itertools import chain
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from operations.demo.games import invent_report
from operations.demo.people import InventedPlayer
from publication.corrections.adjustments import adjustable_dates
from publication.corrections.requests import Adjust, FixOpening, Merge, Unmerge, Withdraw
from publication.verification import verify
from rating_engine import RULEBOOKS
from ratings.systems import Calendar
from tests.office import (
    approved,
    correct,
    day,
    every_list,
    issue,
    open_with,
    ratings_on,
    register,
    replacement,
    undone,
)

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("system", RULEBOOKS)]
seeded = settings(
    max_examples=4,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
OPENING = "2020-01-01"
MOMENTS = ("2021-01-01", "2022-07-01", "2025-01-01")


class History:
    """`batches` holds the reports approved before each of `MOMENTS`. Some are approved late."""

    def __init__(self, system, seed):
        self.system = system
        self.random = Random(seed)
        centre = 2110 if RULEBOOKS[system].needs_registration else 1300
        records = register(" ".join(f"M{n}" for n in range(12))) + register("F1 F2 F3 F4", sex="F")
        records += register("X1 X2", fmjd_100=2150, fmjd_64=2350, national_rating=2100)
        self.spares = register("S1 S2 S3") + register("S4 S5", sex="F")
        self.people = [
            InventedPlayer(each, centre + self.random.randint(-150, 250)) for each in records
        ]
        self.opening = {
            person.record.number: (
                person.strength,
                self.random.randint(20, 32),
                day(OPENING) - timedelta(self.random.randint(0, 700)),
            )
            for person in self.random.sample(self.people, 10)
        }
        self.batches = [
            [self._report(f"Open {moment} {n}", moment) for n in range(4)] for moment in MOMENTS
        ]

    def _report(self, name, moment):
        start = day(moment) - timedelta(self.random.choice([3, 20, 100, 170, 200, 350]))
        size, form = self.random.choice([(10, "swiss"), (10, "round-robin"), (5, "swiss")])
        end = start + timedelta(self.random.choice([1, 30]))
        return invent_report(
            self.random,
            self.random.sample(self.people, size),
            system=self.system,
            name=name,
            start=start,
            end=end,
            format=form,
            rounds=9,
            level="city",
        )

    def play(self):
        open_with(self.system, OPENING, **self.opening)
        keys = {}
        for batch, moment in zip(self.batches, MOMENTS, strict=True):
            keys |= {report.name: approved(deepcopy(report)).pk for report in batch}
            issue(self.system, moment)
        return keys

    def lists(self):
        with undone():
            self.play()
            return every_list()

    def correct_something(self, keys):
        """Corrects the office, and makes the same change to this history."""
        batch = self.random.choice([each for each in self.batches if each])
        report = self.random.choice(batch)
        kind = self.random.choice(
            ["result", "result", "dates", "person", "withdraw", "merge", "opening"]
        )
        if kind == "withdraw":
            batch.remove(report)
            correct(Withdraw(keys[report.name]))
        elif kind == "merge":
            self._merge()
        elif kind == "opening":
            number = self.random.choice(sorted(self.opening))
            rating, *rest = self.opening[number]
            self.opening[number] = (rating - 90, *rest)
            correct(FixOpening(self.system, number, *self.opening[number]))
        else:
            self._edit(report, kind)
            correct(replacement(keys[report.name], deepcopy(report)))

    def adjust_some(self):
        """Sets, removes or takes back a few ratings on one list, as far as the office lets it."""
        list_date = self.random.choice(adjustable_dates(Calendar(self.system))[:4])
        first, second, third = self.random.sample(self.people, 3)
        ratings = {each.record.number: each.strength - 60 for each in (first, second)}
        rated = {number for number, rating in ratings_on(self.system, list_date).items() if rating}
        removed = sorted(rated & {third.record.number})
        correct(Adjust(self.system, list_date, ratings, removed))
        if self.random.random() < 0.3:
            correct(Adjust(self.system, list_date, taken_back=[first.record.number]))

    def _edit(self, report, kind):
        if kind == "result":
            game = self.random.choice(report.games)
            game.outcome = "black" if game.outcome == "white" else "white"
            game.played = True
        elif kind == "dates":
            report.start += timedelta(190)
            report.end += timedelta(190)
        else:
            present = {entrant.id for entrant in report.players}
            other = self.random.choice(
                [each.record for each in self.people if each.record.number not in present]
            )
            entrant = self.random.choice(report.players)
            entrant.id = other.number
            entrant.name = other.name

    def _merge(self):
        """Merges a record into a spare one of either sex, undoes that, and merges it again."""
        drop = self.random.choice(self.people)
        keep = self.spares.pop()
        self.people.remove(drop)
        self.people.append(InventedPlayer(keep, drop.strength))
        before = every_list()
        correct(Unmerge(correct(Merge(keep.number, drop.record.number)).correction.pk))
        assert every_list() == before
        correct(Merge(keep.number, drop.record.number))
        if drop.record.number in self.opening:
            self.opening[keep.number] = self.opening.pop(drop.record.number)
        for report in chain.from_iterable(self.batches):
            for entrant in report.players:
                if entrant.id == drop.record.number:
                    entrant.id = keep.number
                    entrant.name = keep.name


@seeded
@given(seed=st.integers(0, 2**32))
def test_neither_the_order_of_approval_nor_the_order_of_rows_changes_any_list(system, seed):
    with undone():
        history = History(system, seed)
        expected = history.lists()
        for batch in history.batches:
            history.random.shuffle(batch)
            for report in batch:
                history.random.shuffle(report.players)
                history.random.shuffle(report.games)
        assert history.lists() == expected


@seeded
@given(seed=st.integers(0, 2**32))
def test_corrections_give_the_lists_of_approving_the_right_data_at_the_same_moments(system, seed):
    with undone():
        history = History(system, seed)
        with undone():
            keys = history.play()
            for _ in range(5):
                history.correct_something(keys)
            assert verify() == []
            corrected = every_list()
        assert history.lists() == corrected


@seeded
@given(seed=st.integers(0, 2**32))
def test_stored_lists_follow_from_the_games_after_adjustments_and_corrections(system, seed):
    with undone():
        history = History(system, seed)
        keys = history.play()
        for _ in range(3):
            history.adjust_some()
            assert verify() == []
            history.correct_something(keys)
        issue(system, "2026-01-01")
        assert verify() == []
