from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player, Suspension
from tests import office
from tests.conftest import authority_at
from tests.office import AMATEUR, LOCAL

DESK = "/desk/arbiter/entries/"
PUBLIC = "/entries/"
CHILDREN = {
    "10001": ("王小明", "2016-01-01", 1600),
    "10002": ("李小红", "2015-12-31", 1601),
    "10003": ("张小军", None, 1399),
    "10004": ("赵小兰", "2018", None),
}


@pytest.fixture(autouse=True)
def _list(db, set_today):
    set_today("2025-03-10")
    for number, (name, birth, _rating) in CHILDREN.items():
        record = Player(number=number, name=name, sex="M", home=authority_at("广东"))
        record.birth = birth
        office.register_players(office.COMMAND_LINE, [record])
    ratings = {number: row[2] for number, row in CHILDREN.items() if row[2]}
    office.open_with(AMATEUR, "2025-02-01", **ratings)


def ask(client, address, entries=None, **limits):
    form = {"system": AMATEUR, "day": "2025-03-15", "entries": entries or "\n".join(CHILDREN)}
    return client.post(address, form | limits, headers={"Accept-Language": "en"})


def verdicts(reply):
    """A letter for each line: barred, doubtful or clear."""
    lines = [line for group in reply.context["groups"].values() for line in group]
    return "".join(line.eligibility[0] for line in sorted(lines, key=lambda line: line.label))


def suspend(number, first, last):
    Suspension.objects.create(
        player=office.player(number),
        first_day=date.fromisoformat(first),
        last_day=date.fromisoformat(last),
        reason="private reason",
        authority=authority_at(""),
    )


@pytest.mark.parametrize("address", [DESK, PUBLIC])
@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ({}, "cccc"),
        ({"highest": 1600}, "cbcc"),
        ({"lowest": 1600}, "ccbb"),
        ({"age_group": "U9"}, "cbdc"),
        ({"age_group": "U9", "lowest": 1400}, "cbbb"),
        ({"age_group": "U9", "day": "2026-01-01"}, "bbdc"),
    ],
)
def test_each_limit_includes_its_bound(arbiter_client, address, limits, expected):
    assert verdicts(ask(arbiter_client, address, **limits)) == expected


def test_a_suspension_bars_on_its_days_and_keeps_its_reason(arbiter_client):
    suspend("10001", "2025-03-15", "2025-03-20")
    for day, expected in {"14": "cccc", "15": "bccc", "20": "bccc", "21": "cccc"}.items():
        reply = ask(arbiter_client, DESK, day=f"2025-03-{day}")
        assert verdicts(reply) == expected
        assert "private reason" not in reply.text


def test_the_public_form_knows_of_a_suspension_only_what_the_list_shows(client, set_today):
    set_today("2025-04-10")
    suspend("10001", "2025-03-20", "2025-04-12")
    suspend("10002", "2025-04-05", "2025-04-12")
    office.issue(AMATEUR, "2025-04-01")
    for day in ("2025-04-02", "2025-04-12", "2025-04-13"):
        assert verdicts(ask(client, PUBLIC, day=day)) == "dccc"


def test_a_name_is_never_cleared_on_a_guess(arbiter_client):
    office.register_players(
        office.COMMAND_LINE, [Player(name="王小明", sex="M", home=authority_at("广东"))]
    )
    entries = "王小明\n李小红 10002\n周新人 女 2017\n吴新人 男 2010\n郑新人 99999999"
    assert verdicts(ask(arbiter_client, DESK, entries, age_group="U9")) == "dbcbd"


def test_the_public_form_confirms_no_name_and_shows_no_date(client):
    reply = ask(client, PUBLIC, age_group="U9")
    assert "王**" in reply.text
    assert not any(word in reply.text for word in ("小明", "2016-01-01"))
    assert "no-store" in reply["Cache-Control"]
    for name in ("王小明", "王大明"):
        reply = ask(client, PUBLIC, f"{name}\n10001 {name}")
        assert (verdicts(reply), "王**" in reply.text) == ("dd", False)
        assert reply.text.count("An arbiter can check by name") == 2


def test_no_public_limit_finds_an_unsigned_rating(client, arbiter_client):
    office.open_with(LOCAL, "2025-02-01", **{"10001": 1333})
    for limit in (1332, 1333):
        reply = ask(client, PUBLIC, "10001", system=LOCAL, highest=limit)
        assert verdicts(reply) == "d"
    assert verdicts(ask(arbiter_client, DESK, "10001", system=LOCAL, highest=1332)) == "b"


def test_a_merged_number_stands_for_the_kept_record(client):
    Player.objects.filter(number="10004").update(merged_into=office.player("10002"))
    assert verdicts(ask(client, PUBLIC, "10004", highest=1600)) == "b"


def test_limits_that_admit_nobody_are_refused(client):
    assert "below the lowest" in ask(client, PUBLIC, lowest=1600, highest=1500).text


@pytest.mark.parametrize("address", [DESK, PUBLIC])
def test_the_queries_do_not_grow_with_the_list(officer_client, address):
    counts = []
    for entries in ("10001", "10001", "\n".join(CHILDREN)):  # The first fills the caches.
        with CaptureQueriesContext(connection) as queries:
            ask(officer_client, address, entries)
        counts.append(len(queries))
    assert counts[1] == counts[2]


@pytest.mark.parametrize("address", [DESK, PUBLIC])
@pytest.mark.parametrize("again", ["10002", "１０００２", "10004"])
def test_a_repeated_player_is_pointed_out_and_counted_once(arbiter_client, address, again):
    Player.objects.filter(number="10004").update(merged_into=office.player("10002"))
    reply = ask(arbiter_client, address, f"10001\n10002\n{again}", highest=1600)
    assert verdicts(reply) == "cb"
    assert reply.text.count("Repeats no. 2, and is counted once.") == 1


def test_an_unknown_number_is_counted_once(client):
    assert verdicts(ask(client, PUBLIC, "999\n998\n999")) == "dd"


def test_namesakes_and_a_number_under_another_name_are_no_repeats(arbiter_client):
    reply = ask(arbiter_client, DESK, "周新人 女 2017\n周新人 女 2017\n王小明 10001\n吴别人 10001")
    assert len(verdicts(reply)) == 4
    assert "Repeats" not in reply.text
