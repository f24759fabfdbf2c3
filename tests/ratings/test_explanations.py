from datetime import date

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from rating_engine import RULEBOOKS
from rating_engine.timeline import Timeline
from rating_engine.values import FORFEIT, Game
from ratings.careers import PlayedEvent
from ratings.explanations import explain_entry, explain_outlook, explain_result
from ratings.replay.periods import Turn
from tests.rating_engine.office import OPENING, Office, all_play_all, card, listed

DRAUGHTS, AMATEUR, LOCAL = "draughts-100", "chess-amateur", "chess-local"
JULY = date(2025, 7, 1)
NAMES = {2: "王*", 11: "张明", 12: "李娜"}


def formulas(explanation):
    return [step.formula for step in explanation.steps if step.formula]


def words(explanation):
    return "\n".join(explanation.lines())


def played(key, result, list_date=JULY, pending=False):
    return PlayedEvent(
        Turn(list_date, end=OPENING, start=OPENING, name=f"Open {key}", digest="", event=key),
        result,
        pending,
        False,
    )


@pytest.fixture
def result():
    games = [*card(1, "WDW", [11, 12, 2]), Game(4, 1, 13, 2, FORFEIT), *card(2, "D", [20])]
    return Office(DRAUGHTS, 2300, {1: 2200}).swiss(games)[1]


def test_a_change_opens_into_every_figure_and_every_game(result):
    assert explain_result(RULEBOOKS[DRAUGHTS], result, NAMES).lines() == [
        "Scored 3 where 1.44 was expected: the change is +23.4.",
        "  1. against 张明 (2300), scored 2",
        "  2. against 李娜 (2300), scored 1",
        "Rating used: 2200  The rating on the list in force on the event's first day.  [rule G5]",
        "Opponents' average: 2300  Each opponent counts once per game, and the average is rounded."
        "  [rule G3]",
        "Difference (D): −100  2200 − 2300 = −100",
        "Expected share (Pd): 0.36  "
        "The share of the points that this difference predicts: table 2, row 99–106, column L.  "
        "[rule G2]",
        "Expected score (We): 1.44  2 × 2 × 0.36 = 1.44  [rule D5, article 5(2)3]",
        "Score (W): 3 / 4  2 games counted.",
        "Factor (K): 15  For games after a player's first 30.  [rule D5, article 5(2)2]",
        "Change (ΔR): +23.4  15 × (3 − 1.44) = +23.4  "
        "A list adds up all of its period's changes, and rounds once.  "
        "[rule D5, article 5(2)1]",
        "Not counted  The opponent was unrated.  [rule D5, article 6(8)]",
        "  3. against 王*, scored 2",
        "Not counted  A forfeit is not a game.  [rule G4, article 6(12)]",
        "  4. against No. 13, scored 2",
    ]


def test_it_is_in_chinese_too(result):
    with translation.override("zh-hans"):
        explanation = explain_result(RULEBOOKS[DRAUGHTS], result, NAMES)
    assert explanation.summary == "实得 3 分，预期 1.44 分，升降值为 +23.4。"
    assert explanation.left_out[0].reason == "对手没有等级分。"


def test_it_shows_the_engines_figures_and_never_works_them_out_again(result):
    assert formulas(
        explain_result(
            RULEBOOKS[DRAUGHTS],
            result.replace(rating_change=result.rating_change.replace(change=777)),
            {},
        )
    )[-1].endswith("= +7.77")


def test_the_page_links_each_rule_and_keeps_names_as_text(result):
    page = render_to_string(
        "working/working.html",
        {"working": explain_result(RULEBOOKS[DRAUGHTS], result, {11: "<b>张明"})},
    )
    assert 'href="/rules/draughts-100/#D5"' in page
    assert "&lt;b&gt;张明" in page
    assert "A forfeit is not a game." in page


@pytest.mark.parametrize("withheld", [1, 11])
def test_a_withheld_rating_goes_with_every_figure_that_would_give_it_away(withheld):
    result = Office(LOCAL, 1456, {1: 1321, 12: 1500}).rate(card(1, "WD"))[1]
    explanation = explain_result(RULEBOOKS[LOCAL], result, NAMES, [withheld])
    assert not explanation.steps
    assert "has yet to sign off" in explanation.summary
    assert [game.rating for game in explanation.games] == [
        "–" if withheld == 11 else "1456",
        "1500",
    ]


def test_a_k_that_changes_within_the_event_is_shown_in_two_parts():
    result = Office(LOCAL, 1900, {1: listed(1500, 29)}).rate(card(1, "WDL"))[1]
    assert formulas(explain_result(RULEBOOKS[LOCAL], result, {})) == [
        "1500 − 1900 → −350",
        "3 × 0.11 = 0.33",
        "25 × (1 − 1 × 0.11) + 15 × (0.5 − 2 × 0.11) = +26.45",
    ]


def test_the_champions_change_is_not_passed_off_as_the_formulas():
    explanation = explain_result(
        RULEBOOKS[DRAUGHTS],
        Office(DRAUGHTS, 2200, {1: 2200}).swiss(card(1, "L"), facts={1: {"rank": 1}})[1],
        {},
    )
    assert formulas(explanation)[-1] == "15 × (0 − 1) → 0"
    assert "The champion loses no rating" in words(explanation)


def test_an_amateur_round_robin_has_its_own_formula():
    result = Office(AMATEUR, 1500, {1: 1700}).round_robin(all_play_all([1, 11, 12, 13]) * 2)[1]
    assert "2 × (4 × 0.70 − 0.5) = 4.6" in formulas(explain_result(RULEBOOKS[AMATEUR], result, {}))


def test_a_first_rating_shows_its_steps():
    result = Office(DRAUGHTS, 2200).round_robin(all_play_all([1, 11, 12, 13, 14], wins=[(11, 1)]))[
        1
    ]
    assert formulas(explain_result(RULEBOOKS[DRAUGHTS], result, {})) == [
        "Ra = 8800 / 4 − 95 / 4 × 4 / 5 ≈ 2181",
        "2181 − 87 × 4 / 5 ≈ 2111",
    ]
    local = explain_result(
        RULEBOOKS[LOCAL], Office(LOCAL, 1900).rate(card(1, "W" + "D" * 8), level="city")[1], {}
    )
    assert (formulas(local), local.shows_ratings) == (["1201 + 25 × (5 − 4.5) ≈ 1214"], False)


def test_on_64_squares_it_says_why_two_games_are_one_line():
    result = Office("draughts-64", 2200).swiss([Game(1, 11, 12, 2), Game(1, 12, 11, 1)])[11]
    explanation = explain_result(RULEBOOKS["draughts-64"], result, {})
    assert (len(explanation.games), explanation.steps[-1].citation.rule) == (1, "D11")


def test_a_guest_is_told_that_nothing_is_kept():
    result = Office(DRAUGHTS, 2200, {1: 2200}).swiss(
        card(1, "W"), facts={1: {"registered": False}}
    )[1]
    assert "keeps nothing" in explain_result(RULEBOOKS[DRAUGHTS], result, {}).summary


def test_a_code_that_has_no_wording_is_shown_as_it_is(result):
    assert (
        "Special rule  junior-bonus"
        in explain_result(RULEBOOKS[DRAUGHTS], result.replace(rule="junior-bonus"), {}).lines()
    )


def test_an_entry_shows_the_previous_rating_each_event_of_its_period_and_the_rounding():
    office = Office(DRAUGHTS, 2300, {1: 2200})
    first, second = (office.swiss(card(1, each))[1] for each in ("W", "L"))
    events = [played(7, first, date(2025, 1, 1)), played(1, first), played(2, second)]
    explanation = explain_entry(Timeline(RULEBOOKS[DRAUGHTS]), office.issue()[1], JULY, events)
    assert [(step.label, step.figure) for step in explanation.steps] == [
        ("Previous rating (Ro)", "2200"),
        ("Open 1", "+19.2"),
        ("Open 2", "−10.8"),
        ("New rating (Rn)", "2208"),
    ]
    assert (explanation.summary, formulas(explanation)) == (
        "From 2200 to 2208.",
        ["2200 + 8.4 ≈ 2208"],
    )


def test_a_pooled_first_rating_names_each_result():
    office = Office(DRAUGHTS, 2200, dict.fromkeys(range(21, 26), 2300))
    first = office.swiss(card(1, "DDDD"))[1]
    office.swiss(card(1, "WDDDD", range(21, 26)))
    explanation = explain_entry(
        Timeline(RULEBOOKS[DRAUGHTS]), office.issue()[1], JULY, [played(1, first)]
    )
    assert [step.label for step in explanation.steps[:2]] == ["Open 1", "Result of 5 Mar 2025"]
    assert formulas(explanation) == [
        "(2200 × 4 + 2300 × 5) / 9 ≈ 2256",
        "2256 + 12.5 × (10 − 9) ≈ 2269",
    ]


@pytest.mark.parametrize(
    ("system", "entry", "told"),
    [
        (
            DRAUGHTS,
            listed(2000),
            "2000 or less (1800 for women) is removed.  [rule D10, article 2(3)]",
        ),
        (DRAUGHTS, listed(2100, last_played=date(2023, 1, 5)), "Last played: 5 Jan 2023"),
        (DRAUGHTS, listed(2400, last_played=date(2023, 1, 5)), "inactive: the rating stays"),
        (
            AMATEUR,
            listed(1600, last_played=date(2023, 1, 5)),
            "starts again at the base.  [rule A3, article 2]",
        ),
        (LOCAL, listed(2010), "On this list: 2000  A local rating stops at 2000"),
        (LOCAL, listed(1500), "Unchanged at 1500: no game counted"),
    ],
)
def test_an_entry_gives_the_rule_that_decided_it(system, entry, told):
    assert told in words(
        explain_entry(
            Timeline(RULEBOOKS[system]), Office(system, 2200, {1: entry}).issue()[1], JULY
        )
    )


def test_a_withheld_entry_has_no_figure():
    assert not any(
        map(
            str.isdigit,
            words(explain_entry(Timeline(RULEBOOKS[LOCAL]), listed(1500), JULY, withheld=True)),
        )
    )


def test_the_outlook_gives_the_expected_rating_the_progress_and_the_date_to_play_by():
    office = Office(DRAUGHTS, 2200, {2: 2200})
    office.swiss([*card(1, "D" * 6), *card(2, "W", [20])])
    play_by = "To keep the rating on 1 Jul 2027, play in a rated event that ends by 30 Jun 2027."
    assert explain_outlook(office.outlook(1)) == ["6 of 9 games towards a first rating."]
    assert explain_outlook(office.outlook(2)) == [
        "As things stand, the list of 1 Jul 2025 will show 2215.",
        play_by,
    ]
    assert explain_outlook(office.outlook(2), withheld=True) == [play_by]


@pytest.mark.parametrize("rulebook", RULEBOOKS.values(), ids=RULEBOOKS)
def test_every_sentence_of_a_rulebook_cites_a_rule(rulebook):
    assert all(clause.rule for clause in rulebook.clauses.values())
