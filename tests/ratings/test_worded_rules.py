"""The rules and the workings follow every parameter, in both languages."""

import pytest
from django.utils import translation

from rating_engine import RULEBOOKS
from rating_engine.common_rules import COMMON_RULES
from rating_engine.parameter_kinds import Choice, Months
from ratings.explanations.changes import change_steps
from ratings.explanations.rules import worded_rules
from tests.rating_engine.office import MARCH, card, listed
from tests.rating_engine.test_readings import amended

EVERY_PARAMETER = [(code, name) for code, each in RULEBOOKS.items() for name in each.declarations]


def prose(rulebook):
    rules = worded_rules(rulebook, [*rulebook.rules, *COMMON_RULES])
    assert all(rule.text or rule.readings for rule in rules)
    return " ".join(paragraph for rule in rules for paragraph in (*rule.text, *rule.readings))


def another_value(declared):
    if isinstance(declared.kind, Choice):
        return next(value for value in declared.kind.choices if value != declared.default)
    if isinstance(declared.kind, Months):
        return (3, 9)
    return (declared.default or 0) + 1


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize(("system", "name"), EVERY_PARAMETER)
def test_amending_any_parameter_changes_the_rules_page(system, name, language):
    printed = RULEBOOKS[system]
    changed = printed.amended(**{name: another_value(printed.declarations[name])})
    with translation.override(language):
        assert (prose(changed), changed.figure_tables()) != (
            prose(printed),
            printed.figure_tables(),
        )


def test_only_the_reading_in_force_is_worded():
    words = prose(RULEBOOKS["draughts-100"].amended(champion="unprotected", cap=400, idle_years=1))
    assert "The champion is not protected" in words
    assert "a larger one counts as 400" in words
    assert "after 1 year without a game" in words
    assert "has no cap" not in words
    assert "the change is 0 instead" not in words


def working(office, games):
    result = office.swiss(games)[1]
    steps = change_steps(office.timeline.on(MARCH), result, result.rating_change)
    return "\n".join(str(step) for step in steps)


def test_a_working_reads_table_2_for_each_game_and_then_rounds():
    players = {1: listed(2300, games=29), 11: 2050, 12: 2400, 13: 2300}
    values = {"expectation": "game", "rounding": "event", "cap": 200}
    words = working(amended("draughts-100", 2200, players, **values), card(1, "WDL"))
    assert "game 1: 0.76  D = 2300 − 2050 → +200  A difference of more than 200 counts" in words
    assert "game 2: 0.36  D = 2300 − 2400 = −100" in words
    assert "2 × (0.76 + 0.36 + 0.50) = 3.24" in words
    assert "25 × (2 − 2 × 0.76) + 15 × (1 − 2 × (0.36 + 0.50)) = +1.2" in words
    assert "Rounded change: +1  +1.2 ≈ +1" in words
    assert "average" not in words
    assert "rounds once" not in words


def test_a_working_says_why_a_new_players_k_outlasts_the_count():
    office = amended("chess-local", 1500, {1: listed(1500, games=29)}, k_by="event")
    assert "began the event with under 30 rated games" in working(office, card(1, "WW"))
