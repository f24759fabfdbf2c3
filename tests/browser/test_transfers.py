"""A transfer between two provinces, and a suspension that reaches an issued list."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.conftest import make_user
from tests.office import AMATEUR, open_with, player, register

pytestmark = pytest.mark.browser


def test_a_player_is_transferred_and_then_suspended(open_page, officer):
    register("A B", home="广东")
    open_with(AMATEUR, "2025-02-01", A=1800, B=1700)
    old = open_page(make_user("old", "officer", "广东"))
    old.goto("/desk/register/players/A/")
    old.get_by_role("link", name="Start a transfer").click()
    old.get_by_label("New home").fill("浙江")
    old.get_by_label("Reason").fill("moved house")
    old.get_by_role("button", name="Start a transfer").dblclick()
    expect(old.get_by_role("button", name="Cancel the transfer")).to_be_visible()

    new = open_page(make_user("new", "officer", "浙江"), PHONE, "zh-hans")
    new.goto("/desk/officer/")
    new.get_by_role("link", name="A", exact=True).click()
    new.get_by_role("button", name="同意接收").dblclick()
    expect(new.locator(".badge", has_text="已转会")).to_be_visible()
    assert player("A").home.path == "浙江"

    national = open_page(officer, PHONE, "zh-hans")
    national.goto("/desk/register/players/A/")
    national.get_by_role("link", name="对棋手禁赛").click()
    national.get_by_label("开始日期").fill("2025-01-10")
    national.get_by_label("结束日期").fill("2025-03-01")
    national.get_by_label("理由").fill("使用引擎")
    national.get_by_role("button", name="保存").click()
    expect(national.get_by_text("仅名次变动")).to_be_visible()
    national.locator("main button.primary").click()
    expect(national.locator(".card.success")).to_be_visible()
    national.goto("/desk/register/players/A/")
    national.goto(f"/lists/{AMATEUR}/?region=广东")
    expect(national.locator("td.rank")).to_have_text(["–", "1(1)"])
