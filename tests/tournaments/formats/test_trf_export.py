"""The exported TRF, as gacrux, FIDE's tie-break checker, reads it."""

import random
import subprocess
import sys
from decimal import Decimal

import pytest
from gacrux.trf2json import trf2json
from msgspec.structs import replace

from tests.tournaments.formats.invented import TYPED, invented_swiss, read, report_in, results
from tournaments.byes import total_of
from tournaments.display.crosstable import crosstable_of
from tournaments.formats.trf.writing import write_trf
from tournaments.report import ReportGame

WORTH = {"W": 2, "P": 2, "D": 1}  # In halves, by the checker's letter for a result.


def on_screen(report):
    names = {each.no: each.name for each in report.players}
    return {row.no: row.halves for row in crosstable_of(report, names).rows}


def checked(report):
    checker = trf2json()
    checker.parse_file(write_trf(report).decode(), True)
    assert checker.get_status() == 0, checker.chessjson["status"]
    return checker.get_tournament(1)


def random_event(seed):
    """Has byes with rounds and without, and some that no longer count."""
    chance = random.Random(seed)
    rounds = chance.randint(2, 9)
    report = invented_swiss(chance.randint(4, 17), rounds, "draughts-64", seed)
    report.games = report.games[:1] + [each for each in report.games[1:] if chance.random() < 0.7]
    report.rounds += chance.choice([0, 0, 2])
    report.format = chance.choice(["swiss", "round-robin", "team"])
    for player in report.players:
        chosen = sorted(chance.sample(range(1, report.rounds + 1), chance.randint(0, 2)))
        player.bye_rounds = " ".join(f"{each}{chance.choice('UFH')}" for each in chosen) or None
        player.byes = (total_of(player.bye_rounds) or 0) + chance.choice([0, 0, 0.5, 1, 3]) or None
    first = report.games[0]
    if seed % 4 == 1:
        report.games.append(replace(first, white=first.black, black=first.white))
    elif seed % 4 == 2:
        report.games = [replace(game, round=None) for game in report.games]
    elif seed % 4 == 3:
        first.rated = False
    return report


@pytest.mark.parametrize("seed", range(200))
def test_the_rounds_add_up_to_the_points_on_the_screen(seed):
    report = random_event(seed)
    event = checked(report)
    from_rounds = dict.fromkeys(on_screen(report), 0)
    for game in event["gameList"]:
        for side in filter(None, [game["white"], game["black"]]):
            from_rounds[side["cid"]] += WORTH.get(side["result"], 0)
    printed = {each["cid"]: 2 * each["gamePoints"] for each in event["competitors"]}
    assert from_rounds == printed == on_screen(report)

    again = report_in(write_trf(report), None)
    assert (again.players, again.rounds) == (report.players, report.rounds)
    assert results(again) == results(report)


def test_the_checkers_command_gives_the_screens_points(tmp_path):
    report = report_in((TYPED / "crosstable-gbk.csv").read_bytes())
    path = tmp_path / "event.trf"
    path.write_bytes(write_trf(report))
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", path, "-b", "utf-8"]
    printed = subprocess.check_output([*command, "-t", "PTS", "BH", "-d", "T"], text=True)
    rows = [line.split("\t") for line in printed.splitlines()[1:] if line]
    assert {int(row[0]): 2 * Decimal(row[2]) for row in rows} == on_screen(report)


def with_free_rounds(**byes):
    report = invented_swiss(3, 4)
    report.games = [ReportGame(round=each, white=1, black=2, outcome="draw") for each in (1, 2, 4)]
    report.games.append(ReportGame(round=3, white=1, black=3, outcome="draw"))
    report.players[2] = replace(report.players[2], **byes)
    return report


@pytest.mark.parametrize(
    ("byes", "letters"),
    [
        ({"byes": 2.5, "bye_rounds": "1H 2F 4U"}, "HF=U"),
        ({"byes": 1, "bye_rounds": "4U"}, "ZZ=U"),
        ({"byes": 1, "bye_rounds": "3U"}, "ZZ=Z"),
        ({"byes": 1.5}, "UH=Z"),
    ],
)
def test_each_bye_has_its_round_and_letter(byes, letters):
    lines = write_trf(with_free_rounds(**byes)).decode().splitlines()
    (line,) = [line for line in lines if line.startswith("001    3")]
    assert line[98::10] == letters


def test_the_federation_the_days_and_the_national_ratings_have_their_records():
    report = with_free_rounds(rating=1850)
    event = checked(report)
    assert event["tournamentInfo"]["federation"] == "CHN"
    days = [each["startTime"].strip() for each in event["rounds"]]
    assert days == ["2025-03-01", "", "", "2025-03-07"]
    assert event["competitors"][2]["rating"] == {"list": "CHN", "rating": 1850}
    one_day = checked(replace(report, end=report.start))
    assert [each["startTime"] for each in one_day["rounds"]] == ["2025-03-01"] * 4


def test_an_export_reads_back_without_a_note():
    assert read(write_trf(with_free_rounds(byes=1))).findings == []
