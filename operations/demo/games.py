"""Invented events: paired as a Swiss or a round robin, and decided by the players' strengths."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from operations.demo.people import Person
from ratings.engine_input import WHITES_HALVES
from tournaments.report import Outcome, Report, ReportEntrant, ReportGame

DRAWS, FORFEITS = 0.22, 0.005


def invent_report(random: Random, people: Sequence[Person], **facts: Any) -> Report:
    """With its paperwork in order. `facts` are fields of the report; a Swiss needs `rounds`."""
    people = sorted(people, key=lambda person: -person.strength)
    scores = dict.fromkeys(range(1, len(people) + 1), 0)
    met: set[tuple[int, int]] = set()
    is_round_robin = facts.get("format") == "round-robin"
    rounds = len(people) - 1 + len(people) % 2 if is_round_robin else facts["rounds"]
    games = []
    for number in range(1, rounds + 1):
        for white, black in list(
            _circle(len(people), number) if is_round_robin else _swiss(scores, met)
        ):
            white, black = (white, black) if random.random() < 0.5 else (black, white)
            outcome = _play(random, people[white - 1].strength - people[black - 1].strength)
            played = outcome == "draw" or is_round_robin or random.random() >= FORFEITS
            games.append(
                ReportGame(round=number, white=white, black=black, outcome=outcome, played=played)
            )
            scores[white] += WHITES_HALVES[outcome]
            scores[black] += 2 - WHITES_HALVES[outcome]
            met |= {(white, black), (black, white)}
    ranks = {no: rank for rank, no in enumerate(sorted(scores, key=lambda no: -scores[no]), 1)}
    players = [
        ReportEntrant(no=no, id=person.record.number, name=person.record.name, rank=ranks[no])
        for no, person in enumerate(people, 1)
    ]
    paperwork: dict[str, Any] = {
        "format": "swiss",
        "minutes": 60,
        "increment": 30,
        "program": "Swiss-Manager",
        "chief_arbiter": "示例裁判长",
        "chief_arbiter_signed": True,
        "pairing_officer": "示例编排长",
        "pairing_officer_signed": True,
        "organiser": "示例棋院（虚构）",
        "organiser_qualified": True,
    }
    facts["rounds"] = rounds
    return Report(**paperwork | facts, players=players, games=games)


def _play(random: Random, advantage: int) -> Outcome:
    if random.random() < DRAWS / (1 + abs(advantage) / 300):
        return "draw"
    return "white" if random.random() < 1 / (1 + 10 ** (-advantage / 350)) else "black"


def _swiss(scores: dict[int, int], met: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Each meets the nearest in score whom he has not met; anyone left over has a bye."""
    waiting = sorted(scores, key=lambda no: (scores[no], -no))
    while waiting:
        player = waiting.pop()
        if opponent := next((no for no in reversed(waiting) if (player, no) not in met), None):
            waiting.remove(opponent)
            yield player, opponent


def _circle(players: int, number: int) -> Iterator[tuple[int, int]]:
    size = players + players % 2
    ring = [(place + number) % (size - 1) + 1 for place in range(size - 1)] + [size]
    pairs = zip(ring[: size // 2], reversed(ring), strict=False)
    return (pair for pair in pairs if max(pair) <= players)
