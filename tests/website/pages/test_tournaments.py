import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import COMMAND_LINE
from players.edition import raise_edition
from publication.corrections.requests import Withdraw
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests import office
from tests.office import AMATEUR, LOCAL
from tournaments.report import Reading
from tournaments.submissions.submitting import submit_tournament
from tournaments.submissions.whole import BOTH_CHESS_SYSTEMS, GroupUpload, start_tournament

GROUPS = {"U8男子组": "A-B:1", "U10男子组": "C-D:1", "公开组": "E-F:1"}


@pytest.fixture(autouse=True)
def _lists(db, set_today):
    set_today("2025-03-10")
    office.authority_at("广东/深圳")
    for system in BOTH_CHESS_SYSTEMS:
        office.open_with(system, "2025-01-01", **dict.fromkeys("ABCDEF", 1500))


def hold(groups=GROUPS, systems=(AMATEUR,), name="春季赛", start="2025-03-01", school_in=None):
    """Approves a tournament, and returns its sections' ids by title and system."""
    uploads = []
    for title, games in groups.items():
        facts = {"name": name, "level": "city", "authority": "广东/深圳"}
        report = office.report_of(AMATEUR, start, games, **facts)
        report.system = None
        for entrant in report.players:
            entrant.club = "荔园小学" if title == school_in else None
        uploads.append(GroupUpload(Reading(report, section=title)))
    tournament = start_tournament(COMMAND_LINE, uploads, systems)
    for submission in submit_tournament(COMMAND_LINE, tournament):
        approve(COMMAND_LINE, submission, Decisions(waive="archive"))
    return {(each.title, each.system): each.pk for each in tournament.sections.all()}


def rows(client, address="/tournaments/", **query):
    found = client.get(address, query).context["tournaments"]
    return [(each.first.tournament_name, each.titles) for each in found]


def test_a_tournament_is_one_row_with_the_sections_that_fit(client, read):
    ids = hold(systems=BOTH_CHESS_SYSTEMS)
    hold({"": "A-C:1"}, name="周末赛", start="2025-03-05")
    both = [("周末赛", []), ("春季赛", list(GROUPS))]
    assert rows(client) == rows(client, "/") == both
    assert rows(client, system=LOCAL) == rows(client, q="春季") == both[1:]
    assert rows(client, q="u10") == [("春季赛", ["U10男子组"])]
    office.correct(Withdraw(ids["公开组", LOCAL]))
    assert rows(client, stage="withdrawn") == [("春季赛", ["公开组"])]
    assert "Rated × 5 Withdrawn × 1" in read("/tournaments/")


def test_a_sections_page_leads_to_the_other_groups_and_the_other_system(client):
    ids = hold(systems=BOTH_CHESS_SYSTEMS)
    page = client.get(f"/tournaments/{ids['U10男子组', LOCAL]}/").text
    assert "<h1>春季赛</h1>" in page
    linked = {key for key, pk in ids.items() if f'href="/tournaments/{pk}/"' in page}
    assert linked == {(title, LOCAL) for title in GROUPS} | {("U10男子组", AMATEUR)}


def test_a_players_page_and_the_api_name_the_section(client, read):
    ids = hold()
    hold({"": "A-C:1"}, name="周末赛", start="2025-03-05")
    assert "春季赛 U10男子组" in read("/players/C/")
    event = client.get(f"/api/v1/tournaments/{ids['U10男子组', AMATEUR]}").json()
    assert event["name"] == "春季赛 U10男子组"
    assert (event["tournament_name"], event["title"]) == ("春季赛", "U10男子组")
    siblings = client.get("/api/v1/tournaments", {"tournament": event["tournament"]}).json()
    assert {each["id"] for each in siblings["items"]} == set(ids.values())


def test_one_schools_section_withholds_the_name_and_every_title(client, read):
    ids = hold(
        {"荔园低年级": "A-B:1", "荔园高年级": "C-D:1"}, name="荔园杯", school_in="荔园低年级"
    )
    addresses = ["/", "/tournaments/", "/api/v1/tournaments", "/players/C/", "/api/v1/players/C"]
    for pk in ids.values():
        addresses += [f"/tournaments/{pk}/", f"/tournaments/{pk}/1/", f"/api/v1/tournaments/{pk}"]
    for address in addresses:
        reply = client.get(address)
        shown = str(reply.json()) if address.startswith("/api") else reply.text
        assert reply.status_code == 200
        assert "荔园" not in shown, address
    assert rows(client, q="荔园") == []
    assert f"event no. {min(ids.values())} Section no. 2" in read("/players/C/")


def test_queries_do_not_grow_with_the_sections(client):
    def count_queries(ids):
        raise_edition()
        with CaptureQueriesContext(connection) as queries:
            client.get("/tournaments/")
            client.get(f"/tournaments/{min(ids.values())}/")
        return len(queries)

    few = count_queries(hold({"": "A-C:1"}, name="周末赛", start="2025-03-05"))
    assert count_queries(hold(systems=BOTH_CHESS_SYSTEMS)) <= few
