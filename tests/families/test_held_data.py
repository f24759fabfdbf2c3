"""What a family reads of the reasons and messages about its child."""

import io

import pytest
from openpyxl import load_workbook

from accounts.actors import COMMAND_LINE
from families.models import FamilyLink
from publication.corrections.requests import Adjust, Suspend
from publication.queries import send_query
from publication.suspending import suspend
from tests.families.conftest import CHILD, link_for, play, register_child
from tests.office import AMATEUR, correct, day, run
from tests.trust.visits import Reply


def held(phone, link, address="data/"):
    return Reply(200, {}, phone.get(link + address).content, []).text


def suspend_for(reason):
    suspend(COMMAND_LINE, Suspend("A", day("2025-06-01"), day("2025-06-30")), reason)


@pytest.mark.parametrize("address", ["data/", "data.xlsx"])
def test_it_has_reasons_queries_and_other_requests_but_no_sender(address, child, link, phone):
    suspend_for(f"{CHILD}第3轮使用手机")
    correct(Adjust(AMATEUR, day("2025-02-01"), ratings={"A": 1651, "B": 1777}))
    run("transfer_player", "A", "--to", "浙江", "--reason", "随父母迁居")
    send_query(child, "少算了一局", contact="wx-sender")
    sender = {"guardian": "周大海", "contact": "wx-other"}
    phone.post(f"{link_for('A')}requests/", sender | {"kind": "correction", "message": "生日有误"})
    page = held(phone, link, address)
    for shown in ("第3轮使用手机", "1651", "随父母迁居", "少算了一局", "生日有误"):
        assert shown in page
    for hidden in (">1777<", "wx-sender", "wx-other", "周大海"):
        assert hidden not in page


@pytest.mark.parametrize(
    "other", ["李小红", "P77", "anna SMITH", "138 0000 0000", "010-87654321", "li@example.org"]
)
def test_a_text_that_mentions_another_person_is_withheld_whole(other, link, phone):
    register_child("P77", name="李小红")
    register_child("P78", name="Anna Smith")
    suspend_for(f"经{other}举报")
    page = held(phone, link)
    assert "举报" not in page
    assert "mentions another person" in page


def test_a_name_within_the_childs_own_is_nobody_else(link, phone):
    register_child("3", name=CHILD[:3])
    suspend_for(f"{CHILD}第3轮使用手机")
    assert "使用手机" in held(phone, link)


def test_a_coachs_card_shows_no_reason(link, phone):
    suspend_for("使用手机")
    FamilyLink.objects.update(by_coach=True)
    page = held(phone, link)
    assert "使用手机" not in page
    assert "a card that a coach printed" in page


def test_the_page_writes_dates_as_figures_and_logs_a_transfer_once(link, phone):
    suspend_for("使用手机")
    run("transfer_player", "A", "--to", "浙江", "--reason", "随父母迁居")
    page = phone.get(f"{link}data/", headers={"Accept-Language": "zh-hans"}).text
    assert ">2025-06-30<" in page
    assert page.count("已转会。") == 1


def test_the_chinese_sheet_of_games_is_not_called_a_count(link, phone):
    play()
    file = phone.get(f"{link}data.xlsx", headers={"Accept-Language": "zh-hans"})
    assert load_workbook(io.BytesIO(file.content)).sheetnames[-1] == "对局"
