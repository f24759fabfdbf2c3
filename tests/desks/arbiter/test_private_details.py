"""Schools, unsigned ratings and identity cards, where an event or an entry list might show them."""

import pytest

from accounts.actors import COMMAND_LINE, Actor
from common.findings import Refusal
from desks.arbiter.entry_lines import parse_line
from desks.arbiter.identifying.player_summaries import summarise_players
from publication.sign_off import sign_off
from tests.conftest import authority_at, make_user
from tests.office import LOCAL, approved, day, open_with, player, register, report_of, submitted
from website.events.public_event import find_events, public_event

COUNTY = "广东/深圳/南山"
CARD = "440305201501011234"


@pytest.fixture(autouse=True)
def children(db, set_today):
    set_today("2025-07-10")
    register("A B C", home=f"{COUNTY}/育才完小")
    register("D E", home=COUNTY)


def county_event(games, name, club=None):
    report = report_of(LOCAL, "2025-03-01", games, name=name, level="county", authority=COUNTY)
    for entrant in report.players:
        entrant.club = club
    return approved(report).pk


@pytest.mark.parametrize(
    ("games", "name", "club", "withheld"),
    [
        ("D-E:1", "育才完小春季赛", None, True),
        ("A-B:1 C-D:1", "育才春季赛", None, True),
        ("D-E:1", "南外春季赛", "南山外国语", True),
        ("A-D:1 B-E:1", "南山区春季赛", None, False),
        ("D-E:1", "南山区春季赛", "南山区", False),
    ],
)
def test_a_schools_event_is_not_named_though_it_claims_a_countys_level(games, name, club, withheld):
    event = county_event(games, name, club)
    assert (public_event(event).name != name) == withheld
    assert find_events(name="春季赛").exists() != withheld


def test_a_candidate_from_elsewhere_has_no_unsigned_rating_and_no_schools_event():
    open_with(LOCAL, "2025-01-01", A=1100, B=1100)
    county_event("A-B:1", "育才春季赛")
    report = submitted(report_of(LOCAL, "2025-03-08", "D-E:1"))
    insider = Actor.of(make_user("insider", "arbiter", COUNTY))
    outsider = Actor.of(make_user("outsider", "arbiter", "浙江"))

    def seen(actor):
        [summary] = summarise_players(actor, [player("A")], report).values()
        return summary.rating, summary.last_event

    assert (seen(insider), seen(outsider)) == ((1100, "育才春季赛"), (None, ""))
    sign_off(COMMAND_LINE, LOCAL, day("2025-01-01"), authority_at(COUNTY))
    assert seen(outsider) == (1100, "")


@pytest.mark.parametrize(
    "line", [f"王小明 男 2015 {CARD}", f"王小明\t{CARD}\t男\t2015", f"王小明({CARD}) 男 2015"]
)
def test_a_pasted_identity_card_is_left_out(line):
    entrant = parse_line(1, line).entrant
    assert (entrant.name, entrant.sex, entrant.birth_date) == ("王小明", "M", "2015")
    assert entrant.id is None


def test_an_identity_card_is_no_number_and_no_part_of_an_events_name():
    with pytest.raises(Refusal, match="one player a line"):
        parse_line(1, CARD)
    assert public_event(county_event("D-E:1", f"春季赛 {CARD}")).name == "春季赛"
