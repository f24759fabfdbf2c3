import pytest
from django.urls import reverse
from playwright.sync_api import expect

from common.spreadsheets.writing import XLSX_TYPE, OutputSheet, xlsx_bytes
from ratings.storage.lists import find_revision

pytestmark = pytest.mark.browser

HEADER = ["序号", "会员卡", "姓名", "性别", "出生年份", "本期分数", "状态"]
ROWS = [[1, "001", "王伟", "男", 1990, 2310, "活跃"], [2, "002", "李思涵", "女", 2020, 1950, None]]
RESULTS = "编号,结束日期,局数,得分,对手平均分\n003,2024-05-01,6,7,2100"


def check_file(page, rows):
    workbook = xlsx_bytes([OutputSheet("等级分", HEADER, rows, titles=["2024年7月等级分名单"])])
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "名单.xlsx", "mimeType": XLSX_TYPE, "buffer": workbook}
    )
    results = {"name": "成绩.csv", "mimeType": "text/csv", "buffer": RESULTS.encode("gbk")}
    page.get_by_label("Unfinished first-rating results").set_input_files(results)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_label("姓名")).to_have_value("name")
    page.get_by_label("会员卡").select_option("id")
    page.get_by_label("本期分数").select_option("rating")
    page.get_by_label("The list's date").fill("2024-07-01")
    page.get_by_role("button", name="Do a dry run").click()


def test_an_offices_own_excel_list_becomes_its_opening_list(open_page, officer):
    page = open_page(officer)
    page.goto(reverse("register:opening", args=["draughts-100"]))
    check_file(page, [*ROWS, [3, "003", "张三", "不详", 1985, 0, None]])
    expect(page.locator(".findings")).to_contain_text("cell D5")
    expect(page.get_by_role("button", name="Import now")).to_have_count(0)

    page.get_by_role("link", name="Choose another file").click()
    check_file(page, [*ROWS, [3, "003", "张三", "男", 1985, 0, None]])
    expect(page.locator(".stats")).to_contain_text("4260")
    expect(page.get_by_text("taken to have 30 games: 2")).to_be_visible()
    page.get_by_text("Names that would be masked: 1").click()
    expect(page.get_by_text("李思涵 → 李**")).to_be_visible()

    page.get_by_role("button", name="Import now").click()
    expect(page).to_have_url(reverse("officer:system", args=["draughts-100"]))
    expect(page.get_by_text("On the list: 2")).to_be_visible()
    assert find_revision("draughts-100").active == 2
