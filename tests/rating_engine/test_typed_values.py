import pytest

from rating_engine import RULEBOOKS
from rating_engine.parameter_kinds import ParameterError

AMATEUR, LOCAL = {"chess-amateur"}, {"chess-local"}
DRAUGHTS = {"draughts-100", "draughts-64"}
FIXED_NAMES = {
    "k cap list_months rounding expectation": AMATEUR | LOCAL | DRAUGHTS,
    "k_new new_games first_games k_by": DRAUGHTS | LOCAL,
    "k_high floor_men floor_women champion founding": DRAUGHTS,
    "base_men base_women idle_years": AMATEUR | DRAUGHTS,
    "round_robin": AMATEUR,
    "two_games": {"draughts-64"},
}
READINGS = {"rounding", "expectation", "k_by", "round_robin", "champion", "founding", "two_games"}


@pytest.mark.parametrize(("names", "systems"), FIXED_NAMES.items())
def test_the_fixed_names_are_in_exactly_their_systems(names, systems):
    for name in names.split():
        assert {code for code, each in RULEBOOKS.items() if name in each.declarations} == systems
        for system in systems:
            assert RULEBOOKS[system].declarations[name].kind.is_reading == (name in READINGS)


@pytest.mark.parametrize(
    ("typed", "value", "shown"),
    [
        ("Ｋ＝２０", 20, "20"),
        (" cap = None ", None, "none"),
        ("cap=无", None, "none"),
        ("list_months=１０，1、4, 07,", (1, 4, 7, 10), "1,4,7,10"),
        ("K-By=EVENT", "event", "event"),
        ("first_bonus=12。75", 1275, "12.75"),
        ("first_bonus=100", 10000, "100"),
    ],
)
def test_a_setting_is_read_as_users_type_it(typed, value, shown):
    rulebook = RULEBOOKS["chess-local"]
    [(name, read)] = rulebook.parse_settings([typed]).items()
    assert (read, rulebook.declarations[name].show(read)) == (value, shown)


@pytest.mark.parametrize(
    ("system", "typed", "cause"),
    [
        ("chess-amateur", "k_new=20", "no parameter named “k_new”"),
        ("draughts-100", "two_games=separate", "no parameter named “two_games”"),
        ("chess-local", "roundng=event", "It has: rounding"),
        ("chess-local", "k", "NAME=VALUE"),
        ("chess-local", "k=20 k=21", "two different values"),
        *[("chess-local", f"k={k}", "from 1 to 200") for k in ("", 0, -5, 1.5, "none", "1_0", 201)],
        ("chess-local", "k=2²", "from 1 to 200"),
        ("chess-local", "cap=0", "none, or a whole number"),
        ("chess-local", "rounding=game", "one of list, event"),
        *[("chess-local", f"list_months={x}", "different months") for x in ("", 13, "1,1", "1-4")],
        ("chess-amateur", "fee_percent=2.555", "two decimal places"),
        ("chess-amateur", "minutes=20", r"minutes_with_increment \(25\) cannot be more than"),
        ("draughts-64", "quota_rated=11", r"more than quota_players \(10\)"),
        ("chess-local", "ceiling_county=1700", r"more than ceiling_city \(1600\)"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(system, typed, cause):
    rulebook = RULEBOOKS[system]
    with pytest.raises(ParameterError, match=cause):
        rulebook.amended(**rulebook.parse_settings(typed.split()))


def test_figures_that_move_together_do_not_contradict():
    assert RULEBOOKS["draughts-64"].amended(quota_rated=11, quota_players=12).quota_rated == 11
