"""A file of several sections is one tournament, by command and by the API."""

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.tokens import create_token
from players.models import Player
from ratings.models import Approval
from tests.office import AMATEUR, LOCAL, run
from tournaments.models import Section, Tournament

pytestmark = pytest.mark.django_db
FACTS = ("--system", AMATEUR, "--level", "city", "--format", "swiss", "--register-new")
APPROVE = ("--approve", "--waive", "archive")


def table(title, day, *entrants):
    """One round, in which each pair of entrants meets. An entrant is `name,school`."""
    rows = []
    for no, entrant in enumerate(entrants, 1):
        game = f"{no + 1}w1" if no % 2 else f"{no - 1}b0"
        rows.append(f"{no},{entrant},男,{game}")
    facts = [f"春季赛 {title}", f"比赛日期：{day}至{day}", "赛制：瑞士制", "级别：city"]
    return "\n".join([*facts, "编号,姓名,学校,性别,第1轮", *rows, "", ""])


U8 = table("U8", "2025-03-01", "王子轩,荔园小学", "刘阳,百花小学")
U10 = table("U10", "2025-03-01", "赵一鸣,荔园小学", "陈强,百花小学")


@pytest.fixture
def submit_file(tmp_path):
    def submit(content, *options):
        path = tmp_path / "spring.csv"
        path.write_text(content, "utf-8")
        printed = run("submit", path, *FACTS, *options)
        return [line.split("\t") for line in printed.splitlines()]

    return submit


def test_each_section_has_a_line_and_an_id_to_approve(submit_file):
    lines = submit_file(U8 + U10)
    assert [line[1:] for line in lines] == [
        ["submitted", "", "春季赛 U8"],
        ["submitted", "", "春季赛 U10"],
    ]
    assert Tournament.objects.get().name == "春季赛"
    ids = [lines[1][0], lines[0][0]]
    printed = run("approve", *ids, "--waive", "archive")
    assert [line.split("\t")[:2] for line in printed.splitlines()] == [
        [each, "approved"] for each in ids
    ]


def test_a_newcomer_in_both_systems_is_registered_once(submit_file):
    assert len(submit_file(U8 + U10, "--both-chess", *APPROVE)) == 4
    assert Player.objects.count() == 4
    players = {AMATEUR: set(), LOCAL: set()}
    for approval in Approval.objects.all():
        players[approval.system] |= {entrant.player for entrant in approval.event.entrants}
    assert players[AMATEUR] == players[LOCAL] == set(Player.objects.values_list("pk", flat=True))
    run("verify")


def test_each_system_can_be_approved_by_itself(submit_file):
    for line in submit_file(U8, "--both-chess"):
        run("approve", line[0], "--waive", "archive")
    assert (Approval.objects.count(), Player.objects.count()) == (2, 2)


def test_a_newcomer_in_two_groups_is_registered_once(submit_file):
    submit_file(U8 + table("快棋", "2025-03-02", "王子轩,荔园小学", "陈强,百花小学"), *APPROVE)
    assert (Approval.objects.count(), Player.objects.count()) == (2, 3)


def test_a_name_alone_joins_newcomers_only_when_confirmed(submit_file):
    content = U8 + table("快棋", "2025-03-02", "王子轩,", "陈强,百花小学")
    with pytest.raises(CommandError, match="王子轩"):
        submit_file(content, *APPROVE)
    submit_file(content, *APPROVE, "--confirm-candidates")
    assert Player.objects.count() == 3


def test_queries_do_not_grow_with_the_players(submit_file):
    def queries(day, surnames):
        groups = [
            table(title, day, *(f"{surname}{given},荔园小学" for surname in surnames))
            for title, given in (("U8", "子轩"), ("U10", "一鸣"))
        ]
        ids = [line[0] for line in submit_file("".join(groups), "--both-chess")]
        with CaptureQueriesContext(connection) as captured:
            run("approve", *ids, "--waive", "archive")
        return len(captured)

    queries("2025-03-01", "高林")  # The first approval also makes the systems' rows.
    assert queries("2025-03-08", "赵钱") == queries("2025-03-15", "孙李周吴郑冯陈蒋")


def test_the_api_takes_the_file_and_then_one_section_of_it(client, arbiter_actor):
    def post(query):
        headers = {"Authorization": f"Bearer {create_token(arbiter_actor, query)}"}
        address = f"/api/v1/reports?system={AMATEUR}&register_new=true&{query}"
        return client.post(address, U8 + U10, "text/csv", headers=headers).json()

    sections = post("both_chess=true")["sections"]
    assert [(each["title"], each["system"], each["state"]) for each in sections] == [
        (title, system, "submitted") for title in ("U8", "U10") for system in (AMATEUR, LOCAL)
    ]
    assert post(f"event={sections[2]['id']}")["version"] == 2
    assert Section.objects.get(current__version=2).current.report.players[0].name == "赵一鸣"
