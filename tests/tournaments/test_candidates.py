"""The evidence that the commands and the API weigh."""

from datetime import date

import pytest
from django.core.management import call_command

from accounts.actors import COMMAND_LINE
from common.spreadsheets.writing import xlsx_bytes
from players.models import Player
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests.conftest import authority_at
from tests.desks.arbiter.browsing import address
from tests.desks.arbiter.workbooks import names_in, sheet
from tests.tournaments.events import by_name, drafted, register, report_of, submitted
from tournaments.entrants.identifying import confirm_candidates, enter_newcomers
from tournaments.entrants.identities import identities_of
from tournaments.validation.submission_findings import check_submission

pytestmark = pytest.mark.django_db
LATER = {"start": date(2025, 3, 8), "end": date(2025, 3, 9)}


def by_options(report):
    draft = drafted(COMMAND_LINE, report)
    enter_newcomers(COMMAND_LINE, draft)
    confirm_candidates(COMMAND_LINE, draft)
    return draft


def kinds(draft):
    return [identity.kind for identity in identities_of(draft).values()]


def played_for(school):
    report = report_of(by_name("王小明", "张三", sex="M", club=school), authority="广东")
    approve(COMMAND_LINE, submitted(COMMAND_LINE, report), Decisions.requested(report, "test"))


def test_a_near_name_with_the_same_birth_date_is_offered_and_not_registered():
    register("王小明", birth="1990-01-02")
    draft = by_options(report_of(by_name("王小朋", "李娜", sex="M", birth_date="1990-01-02")))
    assert kinds(draft) == ["unidentified", "newcomer"]
    assert "P1 王小明" in str(check_submission(draft, candidates_for=COMMAND_LINE)[0])


def test_a_girl_is_not_confirmed_in_a_boys_section_and_its_title_gives_the_sex():
    register("李娜", sex="F", birth="2018")
    draft = by_options(report_of(by_name("李娜", "张三"), name="春季杯 U8男子组"))
    assert kinds(draft) == ["newcomer", "newcomer"]
    assert {link.sex for link in draft.links.values()} == {"M"}


@pytest.mark.parametrize(
    ("school", "kind"), [("南山实验小学", "player"), ("罗湖育才小学", "unidentified")]
)
def test_a_namesake_at_another_school_is_not_confirmed(school, kind):
    register("无关者")
    played_for("南山实验小学")
    draft = by_options(report_of(by_name("王小明", "张三", sex="M", club=school), **LATER))
    assert kinds(draft) == [kind, kind]


def test_a_visitor_from_another_region_is_confirmed():
    register("无关者")
    played_for(None)
    authority_at("浙江")
    draft = by_options(report_of(by_name("王小明", "张三", sex="M"), authority="浙江", **LATER))
    assert kinds(draft) == ["player", "player"]


def test_an_arbiter_learns_that_a_detail_differs_but_not_the_school(arbiter_actor, arbiter_client):
    register("无关者")
    played_for("罗湖育才小学")
    draft = drafted(
        arbiter_actor, report_of(by_name("王小明", "李娜", club="南山实验小学"), **LATER)
    )
    page = arbiter_client.get(address("who", draft))
    assert "Another detail differs" in page.text
    assert "育才" not in page.text


def test_a_second_event_on_the_same_days_confirms_the_same_players():
    register("无关者")
    played_for(None)
    draft = by_options(report_of(by_name("王小明", "张三", sex="M"), name="春季快棋赛"))
    assert kinds(draft) == ["player", "player"]


@pytest.mark.parametrize(
    ("second_days", "options"),
    [("2025-03-08至2025-03-09", []), ("2025-03-01至2025-03-02", ["--confirm-candidates"])],
)
def test_the_command_registers_a_recurring_newcomer_once(tmp_path, second_days, options):
    second = sheet("U10男子组", [names_in(0)[0], *names_in(1)[1:]], second_days)
    path = tmp_path / "weekend.xlsx"
    path.write_bytes(xlsx_bytes([sheet("U8男子组", names_in(0)), second]))
    facts = ["--system", "chess-amateur", "--both-chess", "--level", "city"]
    call_command("submit", path, *facts, "--register-new", "--approve", "--waive", "old", *options)
    assert Player.objects.count() == 15
