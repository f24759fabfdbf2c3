"""The engine beside elote, on the same invented games: `python -m benchmarks.engine`.

Each side gets its players ready beforehand, and is timed from games in memory to results. The
engine's time covers every figure of every result's working, and each player's running totals.
"""

import gc
import random
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import combinations
from time import process_time
from typing import NamedTuple

from elote import EloCompetitor

from rating_engine import RULEBOOKS
from rating_engine.period import Period
from rating_engine.rulebook import Rulebook
from rating_engine.timeline import Timeline, printed_rulebook
from rating_engine.values import ACTIVE, FORFEIT, Entrant, Event, Game, PlayerEntry, Terms

LIST_DATE = date(2025, 1, 1)
PLAYERS = 5_000
EVENTS = 250
SWISS_SIZES = (24, 40, 60, 90, 140)
SWISS_ROUNDS = (7, 9, 9, 11)
ROUND_ROBIN_SIZES = (8, 10, 12)
# Shares of the players, events or games.
UNLISTED = 0.15
FEMALE = 0.3
ROUND_ROBINS = 0.15
FORFEITS = 0.01
DRAWS = 0.2


class Speed(NamedTuple):
    """In played games a second."""

    engine: float
    elote: float

    @property
    def ratio(self) -> float:
        return self.engine / self.elote


class Season:
    """One list's players, and the events of the period after it."""

    def __init__(self, rulebook: Rulebook, events: int) -> None:
        self.rulebook = rulebook
        self.random = random.Random(1)
        middle = rulebook.seeding(Entrant(1, 1), None) or 1200
        self.strength = {
            player: middle + self.random.randint(1, 500) for player in range(1, PLAYERS + 1)
        }
        self.female = {player: self.random.random() < FEMALE for player in self.strength}
        self.listed = {
            player: PlayerEntry(
                ACTIVE, strength, self.random.randint(9, 120), LIST_DATE, self.female[player]
            )
            for player, strength in self.strength.items()
            if self.random.random() >= UNLISTED
        }
        self.events = [
            self._event(key, LIST_DATE + timedelta(key * 50 // events)) for key in range(events)
        ]

    def _event(self, key: int, start: date) -> Event:
        if self.random.random() < ROUND_ROBINS:
            size = self.random.choice(ROUND_ROBIN_SIZES)
            terms = Terms("round-robin", "city", size - 1, 90, 30)
            pairings = sorted(
                (_berger_round(*pair, size), *pair) for pair in combinations(range(1, size + 1), 2)
            )
        else:
            size = self.random.choice(SWISS_SIZES)
            terms = Terms("swiss", "city", self.random.choice(SWISS_ROUNDS), 90, 30)
            pairings = list(self._swiss(size, terms.rounds))
        players = dict(enumerate(self.random.sample(range(1, PLAYERS + 1), size), 1))
        games = []
        for number, white, black in pairings:
            edge = self.strength[players[white]] - self.strength[players[black]]
            if self.random.random() < FORFEITS:
                games.append(Game(number, white, black, 2, FORFEIT))
                continue
            games.append(Game(number, white, black, self._halves(edge)))
            if self.rulebook.has_two_game_rounds:
                games.append(Game(number, black, white, self._halves(-edge)))
        entrants = [
            Entrant(no, player, self.female[player], rank=no) for no, player in players.items()
        ]
        return Event(key, start, start + timedelta(4), terms, entrants, games)

    def _swiss(self, size: int, rounds: int) -> Iterator[tuple[int, int, int]]:
        for number in range(1, rounds + 1):
            order = self.random.sample(range(1, size + 1), size)
            yield from ((number, *pair) for pair in zip(order[::2], order[1::2], strict=True))

    def _halves(self, edge: int) -> int:
        if self.random.random() < DRAWS:
            return 1
        return 2 if self.random.random() < 1 / (1 + 10 ** (-edge / 400)) else 0


def _berger_round(lower: int, higher: int, size: int) -> int:
    return (lower + (lower if higher == size else higher)) % (size - 1) + 1


def _timed(work: Callable[[], None]) -> float:
    gc.collect()
    began = process_time()
    work()
    return process_time() - began


def engine_seconds(season: Season) -> float:
    period = Period(Timeline(season.rulebook), season.listed)

    def work() -> None:
        for event in season.events:
            period.rate(event, season.listed)

    return _timed(work)


def elote_seconds(season: Season) -> float:
    competitors = {player: EloCompetitor(strength) for player, strength in season.strength.items()}
    games = []
    for event in season.events:
        by_number = {each.no: competitors[each.player or 0] for each in event.entrants}
        games += [
            (by_number[each.white], by_number[each.black], each.halves)
            for each in event.games
            if not each.excluded
        ]

    def work() -> None:
        for white, black, halves in games:
            if halves == 2:
                white.beat(black)
            elif halves:
                white.tied(black)
            else:
                black.beat(white)

    return _timed(work)


def measure(events: int = EVENTS, repeats: int = 7) -> dict[str, Speed]:
    """Times each system. The sides take turns, so that a busy machine favours neither."""
    speeds = {}
    for system in RULEBOOKS:
        season = Season(printed_rulebook(system), events)
        played = sum(not game.excluded for event in season.events for game in event.games)
        engine_times = []
        elote_times = []
        for _ in range(repeats):
            engine_times.append(engine_seconds(season))
            elote_times.append(elote_seconds(season))
        speeds[system] = Speed(engine=played / min(engine_times), elote=played / min(elote_times))
    return speeds


if __name__ == "__main__":
    print(f"{'games a second':16}{'engine':>11}{'elote':>11}{'ratio':>7}")
    for system, speed in measure().items():
        print(f"{system:16}{speed.engine:11,.0f}{speed.elote:11,.0f}{speed.ratio:6.2f}×")
