"""Invented events, and ways to look at what was read."""

import random
from datetime import date
from pathlib import Path

from common.findings import errors_in
from tournaments.formats import read_file
from tournaments.report import Report, ReportEntrant, ReportGame

TYPED = Path(__file__).with_name("typed")


def invented_swiss(players=12, rounds=5, system="chess-amateur", seed=1):
    chance = random.Random(seed)
    entrants = [
        ReportEntrant(
            no=no,
            name=chance.choice("王李张刘陈") + "".join(chance.choices("伟芳娜敏静磊洋", k=2)),
            id=f"{no:05}",
            sex=chance.choice("MF"),
            rank=no,
            rating=chance.choice([None, chance.randint(1300, 2400)]),
        )
        for no in range(1, players + 1)
    ]
    games = []
    for round_ in range(1, rounds + 1):
        order = chance.sample(range(1, players + 1), players)
        for white, black in sorted(zip(order[::2], order[1::2], strict=False)):
            played = round_ != 2 or white > 3
            outcome = chance.choice(["white", "black", "draw" if played else "none"])
            games.append(
                ReportGame(round=round_, white=white, black=black, outcome=outcome, played=played)
            )
    dates = {"start": date(2025, 3, 1), "end": date(2025, 3, 7)}
    terms = {"format": "swiss", "level": "city", "rounds": rounds, "minutes": 60, "increment": 30}
    return Report(system=system, name="迎春杯", players=entrants, games=games, **dates, **terms)


def read(content, system="chess-amateur", columns=None):
    (reading,) = read_file(
        content if isinstance(content, bytes) else content.encode(), system, columns
    )
    return reading


def report_in(content, system="chess-amateur", columns=None):
    reading = read(content, system, columns)
    assert not errors_in(reading.findings), list(map(str, reading.findings))
    return reading.report


def results(report):
    """Each game as `round: winner>loser`, `a=b` or `a0b`, with `f` if it was not played."""
    return sorted(map(_result, report.games))


def _result(game):
    low, high = sorted((game.white, game.black))
    forms = {
        "white": f"{game.white}>{game.black}",
        "black": f"{game.black}>{game.white}",
        "draw": f"{low}={high}",
    }
    return (
        f"{game.round or ''}:{forms.get(game.outcome, f'{low}0{high}')}{'' if game.played else 'f'}"
    )


def found(reading, severity="error"):
    return [
        (finding.code, str(finding.where))
        for finding in reading.findings
        if finding.severity == severity
    ]
