import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.invitations import first_officer_path
from tests.conftest import PASSWORD

pytestmark = pytest.mark.browser


def join(page, path, username):
    page.goto(path)
    page.get_by_label("Name", exact=True).fill(username.title())
    page.get_by_label("User name").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()


def test_a_new_office_gets_its_officer_who_invites_an_arbiter(open_page):
    officer, arbiter = open_page(), open_page(width=375)
    join(officer, first_officer_path(), "wang")
    officer.get_by_role("link", name="People", exact=True).click()
    officer.get_by_role("link", name="Invite someone").click()
    officer.get_by_label("Name", exact=True).fill("Chen")
    officer.get_by_label("Authority").fill("广东省")
    officer.get_by_label("All systems").check()
    officer.get_by_role("button", name="Create the invitation").click()

    join(arbiter, officer.get_by_label("The link").input_value(), "chen")
    arbiter.get_by_role("button", name="Log out").click()
    arbiter.goto("/desk/account/")
    arbiter.get_by_label("User name or e-mail address").fill("chen")
    arbiter.get_by_label("Password").fill(PASSWORD)
    arbiter.get_by_role("button", name="Log in").click()
    expect(arbiter.get_by_text("chen · Arbiter · Guangdong · All systems")).to_be_visible()

    officer.get_by_role("link", name="Audit log").click()
    expect(officer.get_by_text("Created the account chen")).to_be_visible()


def test_the_pages_about_people_fit_a_phone_and_are_accessible(open_page, officer, arbiter):
    page = open_page(officer, width=375, language="zh-hans")
    for path in [
        "people",
        "people/invite",
        f"people/{arbiter.pk}",
        "people/authorities",
        "audit",
        "account",
        "status",
    ]:
        page.goto(f"/desk/{path}/")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        found = Axe().run(page).response["violations"]
        assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == [], (
            path
        )
