"""A national officer loads an older list and an older event, and removes one."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.actors import COMMAND_LINE
from players.register import edit_player
from ratings.models import PastRecord
from tests.browser.conftest import PHONE
from tests.office import AMATEUR, open_with, register

pytestmark = pytest.mark.browser

OLD_LIST = "编号,姓名,性别,等级分\nA,王伟,男,1540\n,李娜,女,1510\n,赵新,男,1490"
OLD_EVENT = "序号,姓名,第1轮\n1,王伟,2w1\n2,李娜,1b0"


def csv_file(content):
    return {"name": "旧.csv", "mimeType": "text/csv", "buffer": content.encode()}


def test_older_files_reach_a_players_page(open_page, officer):
    for number, name, sex in (("A", "王伟", "M"), ("B", "李娜", "F")):
        register(number, sex)
        edit_player(COMMAND_LINE, number, "named", name=name)
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)
    page = open_page(officer, width=PHONE)
    page.goto(reverse("officer:system", args=[AMATEUR]))
    page.get_by_role("link", name="Past record").click()
    page.get_by_label("The list's date").fill("2024-02-01")
    page.locator("#list_file").set_input_files(csv_file(OLD_LIST))
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_text("With candidates: 1. Not found: 1.")).to_be_visible()
    page.get_by_label("李娜").select_option("B")
    page.get_by_role("button", name="Load and publish").dblclick()
    expect(page.get_by_text("2 identified · 1 left out")).to_be_visible()

    page.get_by_label("Result file").set_input_files(csv_file(OLD_EVENT))
    page.locator("#id_name").fill("迎春杯")
    page.get_by_label("First day").fill("2024-05-01")
    page.get_by_label("Last day").fill("2024-05-02")
    page.get_by_label("Level").select_option("province")
    page.get_by_role("button", name="Read the results").click()
    page.get_by_role("button", name="Load and publish").click()
    expect(page.get_by_text("nothing to load")).to_be_visible()
    page.get_by_label("confirm the only player who fits").check()
    page.get_by_role("button", name="Load and publish").click()
    expect(page.get_by_text("2 identified · 0 left out")).to_be_visible()

    visitor = open_page(width=PHONE, language="zh-hans")
    visitor.goto("/players/B/")
    expect(visitor.locator(".ledger.past")).to_contain_text(["迎春杯", "1510"])

    page.get_by_text("Remove…").first.click()
    page.get_by_label("Reason").first.fill("wrong file")
    page.get_by_role("button", name="Remove from the past record").click()
    expect(page.get_by_text("It is removed")).to_be_visible()
    assert PastRecord.objects.get().kind == "list"
