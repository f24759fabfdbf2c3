"""Invented events: paired as a Swiss or a round robin, and decided by the players' strengths."""

from collections.abc import Sequence
from random import Random
from typing import Any

from operations.demo.people import InventedPlayer
from ratings.engine_input import WHITES_HALVES
from tournaments.report import Outcome, Report, ReportEntrant, ReportGame

DRAW_RATE = 0.22
FORFEIT_RATE = 0.005
DEFAULT_FACTS: dict[str, Any] = {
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

Pairing = tuple[int, int]  # Two starting numbers.


def invent_report(random: Random, people: Sequence[InventedPlayer], **facts: Any) -> Report:
    """Returns a report with its paperwork in order.

    `facts` are fields of the report. A Swiss needs `rounds`.
    """
    by_strength = sorted(people, key=lambda person: -person.strength)
    entrants = dict(enumerate(by_strength, 1))
    is_round_robin = facts.get("format") == "round-robin"
    if is_round_robin:
        facts["rounds"] = len(people) if len(people) % 2 else len(people) - 1
    scores = dict.fromkeys(entrants, 0)
    met: set[Pairing] = set()
    games = []
    for round_number in range(1, facts["rounds"] + 1):
        if is_round_robin:
            pairings = _pair_round_robin(len(people), round_number)
        else:
            pairings = _pair_swiss(scores, met)
        for white, black in pairings:
            if random.random() >= 0.5:
                white, black = black, white
            outcome = _play(random, entrants[white].strength - entrants[black].strength)
            played = outcome == "draw" or is_round_robin or random.random() >= FORFEIT_RATE
            games.append(
                ReportGame(
                    round=round_number, white=white, black=black, outcome=outcome, played=played
                )
            )
            scores[white] += WHITES_HALVES[outcome]
            scores[black] += 2 - WHITES_HALVES[outcome]
            met |= {(white, black), (black, white)}
    return Report(**DEFAULT_FACTS | facts, players=_rank(entrants, scores), games=games)


def _rank(entrants: dict[int, InventedPlayer], scores: dict[int, int]) -> list[ReportEntrant]:
    by_score = sorted(scores, key=lambda no: -scores[no])
    ranks = {no: rank for rank, no in enumerate(by_score, 1)}
    return [
        ReportEntrant(
            no=no,
            id=person.record.number,
            name=person.record.name,
            club=person.club or None,
            rank=ranks[no],
        )
        for no, person in entrants.items()
    ]


def _play(random: Random, whites_advantage: int) -> Outcome:
    chance_of_draw = DRAW_RATE / (1 + abs(whites_advantage) / 300)
    if random.random() < chance_of_draw:
        return "draw"
    whites_chance = 1 / (1 + 10 ** (-whites_advantage / 350))
    return "white" if random.random() < whites_chance else "black"


def _pair_swiss(scores: dict[int, int], met: set[Pairing]) -> list[Pairing]:
    """Pairs each player with the nearest in score not yet met. Anyone left over has a bye."""
    waiting = sorted(scores, key=lambda no: (scores[no], -no))
    pairings = []
    while waiting:
        player = waiting.pop()
        opponent = next((no for no in reversed(waiting) if (player, no) not in met), None)
        if opponent:
            waiting.remove(opponent)
            pairings.append((player, opponent))
    return pairings


def _pair_round_robin(players: int, round_number: int) -> list[Pairing]:
    """Pairs by the circle method. In an odd field, whoever meets the spare number has a bye."""
    size = players + players % 2
    ring = [(place + round_number) % (size - 1) + 1 for place in range(size - 1)] + [size]
    pairings = zip(ring[: size // 2], reversed(ring), strict=False)
    return [pairing for pairing in pairings if max(pairing) <= players]
