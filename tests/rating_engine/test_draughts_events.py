from datetime import date

import pytest

from rating_engine import RULEBOOKS
from rating_engine.values import (
    FORFEIT,
    INACTIVE,
    NOT_RATED,
    CountedGame,
    Entrant,
    EntryRating,
    Game,
)
from tests.rating_engine.office import (
    Office,
    all_play_all,
    card,
    ks,
    listed,
    paper_findings,
    rating_and_games,
    rating_games_date,
    reasons,
    status_rating_games,
    term_findings,
)

QUOTA_MISSED = [("note", "quota")]
AUTUMN = date(2025, 9, 1)


def draughts(players=None, field=2200):
    return Office("draughts-100", field, players)


@pytest.mark.parametrize(
    ("female", "fmjd", "rating"),
    [(False, 2000, None), (False, 2001, 2001), (True, 1800, None), (True, 1801, 1801)],
)
def test_d1_an_fmjd_rating_serves_if_it_is_above_the_floor(female, fmjd, rating):
    assert (
        draughts().swiss(card(1, "D"), facts={1: {"outside": fmjd, "female": female}})[1].rating
        == rating
    )


def test_d1_an_fmjd_player_starts_with_no_games_and_one_game_lists_them():
    office = draughts()
    office.swiss(card(1, "W"), facts={1: {"outside": 2200}})
    assert status_rating_games(office.issue()[1]) == ("active", 2225, 1)


def test_d1_their_first_fmjd_rating_of_the_period_stays_their_ro():
    office = draughts({12: 2300})
    office.swiss(card(1, "D"), facts={1: {"outside": 2200}})
    assert office.swiss(card(1, "D", [12]), facts={1: {"outside": 2300}})[1].rating == 2300
    assert rating_and_games(office.issue()[1]) == (2200, 2)


def test_d1_the_list_comes_before_an_fmjd_rating_even_for_an_inactive_player():
    office = draughts({1: listed(2350).replace(status=INACTIVE)})
    assert office.swiss(card(1, "D"), facts={1: {"outside": 2100}})[1].rating == 2350


def test_d1_an_fmjd_rating_never_serves_one_who_was_removed():
    office = draughts({1: 2000})
    office.issue(date(2026, 7, 1))
    assert (
        office.swiss(card(1, "D"), start=date(2026, 8, 1), facts={1: {"outside": 2300}})[1].rating
        is None
    )


@pytest.mark.parametrize("facts", [{"registered": False}, {"player": None, "outside": 2200}])
def test_d2_an_unregistered_entrant_counts_for_their_opponent_and_keeps_nothing(facts):
    office = draughts({1: 2200})
    office.swiss(card(1, "L"), facts={1: facts})
    entries = office.issue()
    assert (entries[11].rating, rating_games_date(entries[1])) == (
        2215,
        (2200, 30, date(2025, 1, 1)),
    )


def test_d2_an_unregistered_entrant_earns_no_games_towards_a_first_rating():
    office = draughts()
    office.swiss(card(1, "D" * 9), facts={1: {"registered": False}})
    assert 1 not in office.issue()


def test_d3_zero_scorers_are_taken_out_until_none_is_left():
    games = [*card(2, "WLLL", [1, 11, 12, 13]), *card(3, "WL", [2, 11]), *card(4, "LLD")]
    results = draughts().swiss(games)
    assert [results[no].rule for no in (1, 2, 3, 4)] == ["zero-scorer"] * 3 + [""]


def test_d3_a_forfeit_win_is_no_point_and_a_rated_player_is_never_taken_out():
    results = draughts({2: 2200}).swiss(
        [*card(1, "LLL"), Game(4, 1, 14, 2, FORFEIT), *card(2, "LL")]
    )
    assert (results[1].rule, results[2].change) == ("zero-scorer", -3000)


def test_d3_a_round_robin_is_judged_without_its_zero_scorer():
    games = [*all_play_all([11, 12, 13, 14]), *card(1, "LL")]
    result = draughts().round_robin(games)[11]
    assert (result.rating_change.method, len(result.counted), reasons(result)) == (
        "round-robin",
        3,
        ["zero-scorer"],
    )


@pytest.mark.parametrize(
    ("unrated", "rated", "findings"), [(6, 3, QUOTA_MISSED), (5, 4, []), (7, 3, [])]
)
def test_d4_under_ten_players_need_four_rated(unrated, rated, findings):
    office = draughts()
    office.rate(all_play_all([*range(1, unrated + 1), *range(11, 11 + rated)]))
    assert office.findings == findings


def test_d4_a_zero_scorer_does_not_make_up_the_ten():
    office = draughts()
    office.rate([*all_play_all([*range(1, 7), 11, 12, 13]), *card(7, "L")])
    assert office.findings == QUOTA_MISSED


@pytest.mark.parametrize(("unrated", "findings"), [(8, []), (9, QUOTA_MISSED)])
def test_d4_a_complete_round_robin_needs_a_third_rated(unrated, findings):
    office = draughts()
    office.round_robin(all_play_all([*range(1, unrated + 1), 11, 12, 13, 14]))
    assert office.findings == findings


@pytest.mark.parametrize(
    ("with_fmjd", "women", "findings"),
    [
        ([11, 12, 13], [], []),
        ([11, 12], [], QUOTA_MISSED),
        ([11, 12, 13], [13], QUOTA_MISSED),
        ([11, 12], [1, 11, 12, 13], []),
        ([11], [1, 11, 12, 13], QUOTA_MISSED),
        ([11, 12, 13], [11, 12, 13], QUOTA_MISSED),
    ],
)
def test_d4_three_fmjd_men_or_two_in_an_all_women_event_excuse_a_round_robin(
    with_fmjd, women, findings
):
    office, players = draughts(), [1, 11, 12, 13]
    facts = {
        no: {"outside": 2100 if no in with_fmjd else None, "female": no in women} for no in players
    }
    office.round_robin(all_play_all(players), facts=facts)
    assert office.findings == findings


def test_d4_a_missed_quota_leaves_only_the_games_between_rated_players():
    results = draughts().round_robin(all_play_all([1, 11, 12, 13], wins=[(11, 12), (11, 1)]))
    assert (results[11].rating_change.method, len(results[11].counted), results[11].change) == (
        "swiss",
        2,
        1500,
    )
    assert (results[1].first_rating, results[1].rule) == (None, "quota")


def test_d4_a_missed_quota_also_stops_g9():
    office = draughts()
    office.swiss(card(1, "D"), facts={1: {"outside": 2200}})
    assert office.rate(card(1, "W"))[1].change is None


def test_d5_the_difference_has_no_cap():
    result = draughts({1: 2100}, field=2500).swiss(card(1, "WL"))[1]
    assert (result.expected, result.change) == (32, 15 * 168)


@pytest.mark.parametrize(
    ("rating", "female", "behind", "k"),
    [
        (2400, False, 29, 25),
        (2400, False, 30, 15),
        (2401, False, 0, 10),
        (2200, True, 30, 15),
        (2201, True, 30, 10),
    ],
)
def test_d5_k_goes_by_rating_and_then_by_games(rating, female, behind, k):
    assert ks(draughts({1: listed(rating, behind, female)}).swiss(card(1, "D"))[1]) == [(k, 1)]


@pytest.mark.parametrize(("opponent", "k"), [(11, 15), (2, 25)])
def test_d5_once_k_10_has_applied_to_a_game_the_player_never_has_25_again(opponent, k):
    office = draughts()
    office.swiss(card(1, "D"), facts={1: {"outside": 2200}})
    office.swiss(card(1, "D", [opponent]), facts={1: {"outside": 2401}})
    assert office.issue()[1].rating < 2400
    assert ks(office.swiss(card(1, "D"), start=AUTUMN)[1]) == [(k, 1)]


def test_d5_a_new_first_rating_brings_25_back():
    office = draughts({1: 2401})
    office.swiss(card(1, "L" * 27))  # 2401 − 10 × 54 × .76
    assert office.issue()[1].status == "removed"
    office.swiss(card(1, "D" * 9, range(41, 50)), start=AUTUMN)
    office.issue()
    assert ks(office.swiss(card(1, "D"), start=date(2026, 2, 1))[1]) == [(25, 1)]


def test_d5_a_round_robin_values_an_unrated_opponent_at_their_ru():
    result = draughts().round_robin(all_play_all([1, 11, 12, 13, 14], wins=[(1, 11)]))[12]
    assert (result.counted[0].rating, result.average, result.expected, result.change) == (
        2230,
        2208,
        392,
        120,
    )


@pytest.mark.parametrize(
    ("rank", "results", "terms", "change"),
    [
        (1, "L", {}, 0),
        (1, "W", {}, 1500),
        (2, "L", {}, -1500),
        (1, "L", {"format": "team"}, -1500),
        (1, "L", {"champion_unprotected": True}, -1500),
    ],
)
def test_d6_the_champion_loses_nothing_and_their_games_count(rank, results, terms, change):
    office = draughts({1: 2200})
    assert office.swiss(card(1, results), facts={1: {"rank": rank}}, **terms)[1].change == change
    assert office.issue()[1].games == 31


@pytest.mark.parametrize(
    ("opponents", "first"), [([11, 12, 13], 2200), ([11, 12, 12], None), ([11, 12, 2], None)]
)
def test_d7_it_takes_three_different_rated_opponents(opponents, first):
    assert draughts().swiss(card(1, "DDD", opponents))[1].first_rating == first


@pytest.mark.parametrize(
    ("results", "first"), [("WDDD", 2213), ("WWWW", 2250), ("DDDD", 2200), ("LDDD", 2113)]
)
def test_d7_a_swiss_adds_twelve_and_a_half_a_point_or_takes_dp(results, first):
    assert draughts().swiss(card(1, results))[1].first_rating == first


def test_d7_points_from_unrated_opponents_keep_them_in_but_are_not_their_score():
    result = draughts().swiss(card(1, "LLLD", [11, 12, 13, 2]))[1]
    assert (len(result.counted), result.halves, result.first_rating) == (3, 0, 2200 - 677)


@pytest.mark.parametrize(
    ("win", "average", "first"), [((1, 11), 2217, 2230), ((11, 1), 2181, 2111)]
)
def test_d7_a_round_robin_scales_dp_by_n_over_n_plus_one(win, average, first):
    """Ra = 2200 + 87/4 × 4/5, then + 12.5; or Ra = 2200 − 95/4 × 4/5, then − 87 × 4/5."""
    result = draughts().round_robin(all_play_all([1, 11, 12, 13, 14], wins=[win]))[1]
    assert (result.average, result.first_rating) == (average, first)


def test_d7_an_opponent_is_valued_at_their_ru_even_if_their_own_result_does_not_count():
    women = {no: {"female": True, "outside": 2100 if no > 10 else None} for no in (1, 11, 12)}
    results = draughts().round_robin(all_play_all([1, 11, 12]), facts=women)
    assert (results[1].first_rating, results[11].counted[0]) == (None, CountedGame(1, 1, 1, 2200))


def test_d8_a_founding_event_counts_the_unrated_at_their_base_for_first_ratings_alone():
    office = draughts()
    results = office.round_robin(
        all_play_all([1, 2, 3, 11]), founding=True, facts={3: {"female": True}}
    )
    assert (results[1].first.method, results[1].first_rating, results[3].first_rating) == (
        "first-swiss",
        2000,
        2067,
    )
    assert (results[11].change, office.findings) == (None, [])


def test_d8_otherwise_the_base_only_seeds():
    rulebook = RULEBOOKS["draughts-100"]
    assert [rulebook.seeding(Entrant(1, 1, female), None) for female in (False, True)] == [
        2000,
        1800,
    ]
    assert rulebook.entry_rating(Entrant(1, 1), None) == EntryRating("unrated", None)


@pytest.mark.parametrize(
    ("first", "second", "halves"),
    [(2, 1, 2), (2, 2, 1), (1, 1, 1), (1, 2, 0), (2, 0, 2), (0, 2, 0), (0, 0, 1)],
)
def test_d11_two_games_in_a_round_are_one_on_64_squares(first, second, halves):
    results = Office("draughts-64", 2200).swiss([Game(1, 11, 12, first), Game(1, 12, 11, second)])
    assert (results[11].counted, results[12].halves) == (
        [CountedGame(1, 12, halves, 2200)],
        2 - halves,
    )


@pytest.mark.parametrize(
    ("system", "games", "scores"),
    [
        ("draughts-64", [Game(1, 11, 12, 1), Game(1, 11, 12, 2, FORFEIT)], [1]),
        ("draughts-64", [Game(0, 11, 12, 1), Game(0, 11, 12, 2)], [1, 2]),
        ("draughts-64", [Game(1, 11, 12, 1), Game(2, 11, 12, 2)], [1, 2]),
        ("draughts-100", [Game(1, 11, 12, 1), Game(1, 11, 12, 2)], [1, 2]),
    ],
)
def test_d11_no_other_games_are_joined(system, games, scores):
    assert [game.halves for game in Office(system, 2200).swiss(games)[11].counted] == scores


@pytest.mark.parametrize(
    ("system", "terms", "breach"),
    [
        ("draughts-100", {"level": "international"}, None),
        ("draughts-100", {"level": "province"}, "level"),
        ("draughts-100", {"players": 20, "rounds": 5}, None),
        ("draughts-100", {"players": 20, "rounds": 4}, "rounds"),
        ("draughts-100", {"players": 21, "rounds": 6}, "rounds"),
        ("draughts-100", {"players": 21, "rounds": 7}, None),
        ("draughts-100", {"format": "round-robin", "rounds": 3}, None),
        ("draughts-100", {"minutes": 60, "increment": 0}, None),
        ("draughts-100", {"minutes": 59, "increment": 29}, "time"),
        ("draughts-100", {"minutes": 30, "increment": 30}, None),
        ("draughts-100", {"minutes": 29, "increment": 60}, "time"),
        ("draughts-100", {"minutes": None}, "time"),
        ("draughts-64", {"minutes": 30, "increment": 0}, None),
        ("draughts-64", {"minutes": 29, "increment": 14}, "time"),
        ("draughts-64", {"minutes": 20, "increment": 15}, None),
        ("draughts-64", {"minutes": 19, "increment": 15}, "time"),
    ],
)
def test_d12_level_rounds_and_time(system, terms, breach):
    assert term_findings(system, **terms) == ([("breach", breach)] if breach else [])


def test_d12_only_draughts_needs_the_events_own_rules():
    for system in ("draughts-100", "draughts-64"):
        assert paper_findings(system, lacks_rules=True) == [("breach", "event-rules")]
    for system in ("chess-amateur", "chess-local"):
        assert paper_findings(system, lacks_rules=True) == paper_findings(system)


def test_d12_both_officials_must_sign():
    assert paper_findings("draughts-100", chief_arbiter_signed=False) == [
        ("breach", "chief-arbiter")
    ]
    assert paper_findings("draughts-100", pairing_officer_signed=False) == [
        ("breach", "pairing-officer")
    ]


@pytest.mark.parametrize("kind", ["match", "scheveningen"])
@pytest.mark.parametrize(
    ("opponent", "findings"), [(11, []), (2, [("breach", "unrated-in-match")])]
)
def test_d12_a_match_may_have_one_unrated_player(kind, opponent, findings):
    office = draughts()
    office.swiss(card(1, "D", [opponent]), format=kind)
    assert office.findings == findings


def test_d13_a_game_marked_as_not_rated_changes_no_rating():
    result = draughts().rate([Game(1, 11, 12, 2), Game(2, 11, 12, 0, NOT_RATED)], format="match")[
        11
    ]
    assert (result.change, reasons(result)) == (1500, [NOT_RATED])
