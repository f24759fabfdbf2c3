"""The champion of a report without ranks (D6), and round robins that are paired wrongly (G12)."""

import pytest

from ratings.standalone import rate_report
from tests.office import AMATEUR, DRAUGHTS, report_of
from tournaments.report import ReportGame

# A is 500 points above the rest, so even 2½ out of 3 costs 2 × 10 × (2.5 − 3 × 0.96) = 7.6.
A_WINS = "A-B:1 A-C:1 A-D:= B-C:= B-D:= C-D:="
A_AND_D_TIE = "A-B:1 A-C:1 A-D:= B-C:= B-D:0 C-D:0"
CHECKED = ("champion", "round-robin")


def event(games, system=DRAUGHTS, ranks=(), **facts):
    report = report_of(system, "2025-03-01", games, **facts)
    for entrant in report.players:
        entrant.rating = 2700 if entrant.id == "A" else 2200
    for entrant, rank in zip(report.players, ranks, strict=False):
        entrant.rank = rank
    return report


def outcome(report):
    """Returns the first entrant's change, and the findings under test."""
    rated = rate_report(report)
    findings = [(each.severity, each.code) for each in rated.findings]
    return rated.results[0].change, [each for each in findings if each[1].startswith(CHECKED)]


@pytest.mark.parametrize(
    ("report", "change", "findings"),
    [
        (event(A_WINS), 0, [("note", "champion-by-score")]),
        (event(A_WINS, ranks=[None, 3, 3, 2]), 0, [("note", "champion-by-score")]),
        (event(A_WINS, ranks=[1, 3, 3, 2]), 0, []),
        (event(A_WINS, format="team"), -760, []),
        (event(A_WINS, ranks=[2, 1, 3, 4]), -760, [("breach", "champion-not-highest")]),
        (event(A_WINS, ranks=[2, 3, 4, 5]), -760, [("breach", "champion-undecided")]),
        (event(A_AND_D_TIE), -760, [("breach", "champion-undecided")]),
        (event(A_AND_D_TIE, ranks=[2, 3, 3, 1]), -760, []),
        (event("A-B:0 A-C:1 B-C:1", ranks=[1, 2, 3]), 0, [("breach", "champion-not-highest")]),
        # No figure turns on these.
        (event("B-C:1 D-E:1"), 1500, []),
        (event("B-C:1 D-E:=", ranks=[2, 4, 1, 3]), 1500, []),
    ],
)
def test_who_is_the_champion(report, change, findings):
    assert outcome(report) == (change, findings)


def test_byes_and_forfeits_count_towards_the_highest_score():
    with_bye = event(A_AND_D_TIE)
    with_bye.players[0].byes = 1
    with_forfeit = event(A_AND_D_TIE)
    with_forfeit.games.append(ReportGame(round=7, white=1, black=2, outcome="white", played=False))
    assert (outcome(with_bye)[0], outcome(with_forfeit)[0]) == (0, 0)


def test_a_double_forfeit_gives_no_points():
    report = event(A_AND_D_TIE)
    report.games.append(ReportGame(round=7, white=1, black=2, outcome="none", played=False))
    assert outcome(report) == (-760, [("breach", "champion-undecided")])


def in_two_game_rounds(report):
    for position, game in enumerate(report.games):
        game.round = position // 2 + 1
    return report


def test_on_64_squares_the_score_is_by_rounds():
    # D has more points from games, and A has more from rounds.
    games = "A-B:1 A-B:= A-C:= A-C:= A-E:= A-E:= A-F:1 A-F:= D-B:1 D-B:1 D-C:1 D-C:1 D-E:= D-E:= "
    report = in_two_game_rounds(event(games + "D-F:= D-F:0", "draughts-64"))
    assert outcome(report) == (0, [("note", "champion-by-score")])


def odd_pairs(report):
    findings = rate_report(report).findings
    return [each.values["pairs"] for each in findings if each.code == "round-robin-pairs"]


@pytest.mark.parametrize("system", [AMATEUR, DRAUGHTS])
def test_a_mistyped_pairing_in_a_round_robin_is_named(system):
    mistyped = A_WINS.replace("C-D", "C-B")
    assert odd_pairs(event(mistyped, system, format="round-robin")) == ["2–3 ×2, 3–4 ×0"]
    assert odd_pairs(event(A_WINS, system, format="round-robin")) == []
    assert odd_pairs(event(mistyped, system)) == []
    assert odd_pairs(event(mistyped, system, format="round-robin", stages=2)) == []


def test_forfeits_and_absent_entrants_are_no_fault_of_pairing():
    report = event(f"{A_WINS} A-E:1", format="round-robin")
    report.games[0].played = False
    report.games[-1].played = False
    assert odd_pairs(report) == []


def test_on_64_squares_a_round_is_one_meeting():
    games = "A-B:1 A-B:1 A-C:1 A-C:1 B-C:="
    assert odd_pairs(in_two_game_rounds(event(games, "draughts-64", format="round-robin"))) == []
