import pytest
from playwright.sync_api import expect

from players.models import Player
from tests.desks.arbiter.browsing import CROSSTABLE
from tests.tournaments.events import register
from tournaments.entrants.identities import identities_of
from tournaments.models import Section

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("width", "scripts"), [(1280, True), (375, False)])
def test_a_gbk_spreadsheet_with_two_same_named_children_becomes_a_signed_submission(
    open_page, arbiter, width, scripts
):
    register("赵一鸣")
    register("王小明", birth="2014", first=2)
    register("王小明", birth="2017", first=3)
    page = open_page(arbiter, width, java_script_enabled=scripts)
    page.goto("/desk/")
    page.get_by_role("link", name="Upload results").click()
    page.get_by_label("Rating system").select_option("chess-amateur")
    file = {"name": "成绩表.csv", "mimeType": "text/csv", "buffer": CROSSTABLE.encode("gbk")}
    page.get_by_label("Result file").set_input_files(file)
    page.get_by_role("button", name="Read the results").click()
    expect(page.get_by_role("region", name="Crosstable")).to_contain_text("钱双双")

    page.get_by_role("link", name="Identify the players").click()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    page.get_by_role("group", name="1. 赵一鸣").get_by_role("radio", name="1990").check()
    page.get_by_role("group", name="3. 王小明").get_by_role("radio", name="2017").check()
    page.get_by_role("group", name="4. 王小明").get_by_role("radio", name="2014").check()
    newcomer = page.get_by_role("listitem").filter(has_text="钱双双")
    newcomer.get_by_label("Birth year").fill("2016")
    newcomer.get_by_label("Consent").select_option("yes")
    page.get_by_role("button", name="Confirm").click()

    page.get_by_label("First day").fill("2025-03-01")
    page.get_by_label("Last day").fill("2025-03-02")
    page.get_by_label("Format", exact=True).select_option("round-robin")
    page.get_by_label("Level").select_option("city")
    page.get_by_label("Chief arbiter", exact=True).fill("陈裁判")
    page.get_by_label("Chief pairing officer", exact=True).fill("林编排")
    page.get_by_label("The chief arbiter has checked and signed").check()
    page.get_by_label("The chief pairing officer has checked and signed").check()
    page.get_by_role("button", name="Submit the report").click()
    expect(page.get_by_text("The time control is not given.")).to_be_visible()
    page.get_by_label("Minutes for each player").fill("60")
    page.get_by_role("button", name="Submit the report").click()
    expect(page.get_by_role("heading", name="Receipt")).to_be_visible()

    submission = Section.objects.get(state="submitted").current
    people = [identity.person for identity in identities_of(submission).values()]
    assert [person.number for person in people] == ["P1", "", "P3", "P2"]
    assert (people[1].sex, people[1].birth_year, people[1].consent) == ("F", 2016, "yes")
    assert (submission.report.chief_arbiter_signed, submission.report.pairing_officer_signed) == (
        True,
        True,
    )
    assert Player.objects.count() == 3
