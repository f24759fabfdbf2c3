import pytest
from django.urls import reverse

from common.spreadsheets.writing import OutputSheet, xlsx_bytes
from tests.desks.arbiter.browsing import CROSSTABLE, address, newest, send, upload
from tests.tournaments.events import report_of
from tournaments.formats import MAX_REPORT_BYTES
from tournaments.models import Section, as_json
from tournaments.submissions.announcing import announce

HEADER = ["编号", "姓名", "第1轮"]
FINAL = OutputSheet("决赛", HEADER, [[1, "赵一鸣", "2w1"], [2, "孙三立", "1b0"]], ["春季杯"])
HEATS = OutputSheet(
    "预赛",
    HEADER,
    [[1, "赵一鸣", "2w1"], [2, "钱双双", "1b0"], [3, "孙三立", "4w1"], [4, "李四光", "3b0"]],
    ["春季杯"],
)


def test_a_file_leads_to_its_crosstable_and_comes_back_unchanged(arbiter_client):
    data = CROSSTABLE.encode("gbk")
    page = upload(arbiter_client, data)
    assert "4b½" in page.text
    assert "say who 4 entrants are" in page.text
    original = arbiter_client.get(address("original", newest(), newest().originals[0].digest))
    assert original.getvalue() == data
    assert original["Content-Disposition"] == 'attachment; filename="file1.csv"'


def test_a_pasted_table_reads_like_the_file(arbiter_client):
    upload(arbiter_client, CROSSTABLE.encode())
    from_file = newest()
    upload(arbiter_client, pasted=CROSSTABLE.replace(",", "\t"))
    assert (newest().pk, newest().report) == (from_file.pk + 1, from_file.report)


def test_the_same_file_again_opens_its_draft(arbiter_client):
    upload(arbiter_client, CROSSTABLE.encode())
    assert "uploaded this file before" in upload(arbiter_client, CROSSTABLE.encode()).text
    assert Section.objects.count() == 1


@pytest.mark.parametrize(
    ("contents", "system", "cause"),
    [
        ([CROSSTABLE.replace("2b0", "2b1").encode()], "chess-amateur", "no event was stored"),
        ([CROSSTABLE.encode()], "", "Choose the rating system"),
        ([], "chess-amateur", "Choose a file"),
        ([b"x" * (MAX_REPORT_BYTES + 1)], "chess-amateur", "10 MB in all"),
    ],
    ids=["damaged", "no system", "no file", "too big"],
)
def test_a_refused_upload_names_the_cause_and_stores_nothing(
    arbiter_client, contents, system, cause
):
    assert cause in upload(arbiter_client, *contents, system=system).text
    assert not Section.objects.exists()


def test_a_json_report_names_its_own_system(arbiter_client, draft):
    upload(
        arbiter_client,
        as_json(report_of(draft.report.players, system="draughts-64")).encode(),
        system="",
    )
    assert newest().section.system == "draughts-64"


def test_unknown_headers_are_mapped_on_screen(arbiter_client):
    odd = CROSSTABLE.replace("姓名", "小将").replace("第1轮,第2轮,第3轮", "甲,乙,丙")
    page = upload(arbiter_client, odd.encode())
    assert "What is in each column?" in page.text
    assert "Say which column holds the names" in send(page, "carried").text
    send(page, "carried", role=["rank", "no", "name", "sex", "round", "round", "round", "points"])
    assert (newest().report.players[1].name, len(newest().report.games)) == ("钱双双", 6)


def test_a_workbooks_sections_become_events_of_their_own(arbiter_client):
    send(upload(arbiter_client, xlsx_bytes([FINAL, HEATS])), "carried")
    assert sorted(Section.objects.values_list("name", flat=True)) == [
        "春季杯 决赛",
        "春季杯 预赛",
    ]


def test_a_final_is_taken_to_come_last(arbiter_client):
    asked = send(upload(arbiter_client, xlsx_bytes([FINAL, HEATS])), "carried", join="")
    send(asked, "carried", rest_are_same="2")
    assert [game.round for game in newest().report.games] == [1, 1, 2]


def test_stages_are_joined_in_the_order_given(arbiter_client):
    asked = send(
        upload(arbiter_client, xlsx_bytes([FINAL]), xlsx_bytes([HEATS])),
        "carried",
        join="",
        order__0="3",
    )
    send(asked, "carried", same__2__1="1", same__2__2="3")
    report = newest().report
    assert (report.stages, len(report.players), [game.round for game in report.games]) == (
        2,
        4,
        [1, 1, 2],
    )
    assert len(newest().originals) == 2


def test_namesakes_in_two_stages_are_asked_about(arbiter_client):
    asked = send(upload(arbiter_client, xlsx_bytes([FINAL, HEATS])), "carried", join="")
    asked_again = send(asked, "carried", same__2__1="0")
    assert "Some still need an answer" in asked_again.text
    assert not Section.objects.exists()
    send(asked_again, "carried", rest_are_same="2")
    names = [entrant.name for entrant in newest().report.players]
    assert names == ["赵一鸣", "钱双双", "孙三立", "李四光", "赵一鸣"]


def test_namesakes_of_two_clubs_need_an_answer_of_their_own(arbiter_client):
    stages = [
        f"编号,姓名,单位,第1轮\n1,赵一鸣,{club},2w1\n2,孙三立,一小,1b0\n".encode()
        for club in ("一小", "二小")
    ]
    asked = send(upload(arbiter_client, *stages), "carried", join="")
    questions = send(asked, "carried", rest_are_same="2").context["namesakes"].questions
    assert [question.answer for question in questions] == [None, 2]


def test_each_stage_is_asked_about_in_turn(arbiter_client):
    play_off = FINAL._replace(name="加赛")
    page = send(upload(arbiter_client, xlsx_bytes([play_off, FINAL, HEATS])), "carried", join="")
    page = send(page, "carried", same__2__1="0", rest_are_same="2")
    first, second = page.context["namesakes"].questions
    assert (len(first.candidates), len(second.candidates)) == (2, 1)
    send(page, "carried", same__3__1="5", rest_are_same="3")
    assert [(game.white, game.black) for game in newest().report.games[2:]] == [(5, 3), (5, 3)]


def test_results_can_be_uploaded_to_an_announced_event(arbiter_client, arbiter_actor):
    event = announce(arbiter_actor, report_of([], name="公告杯"), 4)
    assert "公告杯" in arbiter_client.get(reverse("arbiter:upload")).text
    upload(arbiter_client, CROSSTABLE.encode(), event=event.pk)
    assert (newest().section, newest().report.level) == (event, "province")
