import re
import zipfile
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from operations.housekeeping import tidy
from players.models import Appearance, Player
from publication.tasks import do_what_is_due
from ratings.archives.staged.running import run_archive
from ratings.archives.staged.store import bundle_folder
from ratings.archives.staged.surveys import survey_of
from ratings.models import Approval, StagedArchive
from tests.conftest import client_of, make_user
from tests.office import AMATEUR, LOCAL, open_with
from tests.players.helpers import register
from tests.ratings.test_archives import crosstable
from tournaments.models import Section

pytestmark = pytest.mark.django_db(transaction=True)

UPLOAD = f"/desk/officer/systems/{AMATEUR}/archives/"
FACTS = {"level": "city"}
COLUMNS = "id,name,sex,birth_date,club"
FILES = {
    "春.csv": crosstable("春季赛 U10男子组", "2025-03-01", "王子轩,荔园小学", "刘洋,百花小学")
    + crosstable("春季赛 U8女子组", "2025-03-01", "李娜,荔园小学", "陈静,百花小学"),
    "夏.csv": crosstable("夏季赛 U10男子组", "2025-06-01", "刘洋,百花小学", "王子轩,智博俱乐部"),
    "秋.csv": crosstable("秋季赛 U10男子组", "2025-09-01", "刘洋,百花小学", "王子轩,智博俱乐部"),
}


@pytest.fixture(autouse=True)
def _office(set_today):
    set_today("2026-01-01")
    register("007,王子轩,M,2016,荔园小学", "6,赵七,M,2016,", columns=COLUMNS)


def uploads(files):
    return [SimpleUploadedFile(name, table.encode()) for name, table in files.items()]


def stage(client, files=FILES, address=UPLOAD, **facts):
    """Returns the archive's address."""
    return client.post(address, FACTS | facts | {"folder": uploads(files)}).url


def questions():
    return survey_of(StagedArchive.objects.get()).questions


def answer(client, address, *answers):
    given = {f"who-{each.key}": value for each, value in zip(questions(), answers, strict=True)}
    return client.post(address + "questions/", given, follow=True)


def revise(client, address, **fields):
    return client.post(address, FACTS | {"revise": ""} | fields, follow=True)


def load(client, address, **fields):
    return client.post(address, FACTS | {"load": "", "reason": "old events"} | fields, follow=True)


def events_of(number):
    return Appearance.objects.filter(player__number=number).exclude(event=None).count()


def test_a_zip_goes_in_within_ten_page_loads(officer_client):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, table in FILES.items():
            archive.writestr(f"2025/{name}", table)
    pages = [officer_client.get(f"/desk/officer/systems/{AMATEUR}/")]
    assert UPLOAD in pages[-1].text
    pages.append(officer_client.get(UPLOAD))
    chosen = SimpleUploadedFile("all.zip", packed.getvalue())
    pages.append(officer_client.post(UPLOAD, FACTS | {"chosen": chosen}, follow=True))
    address = pages[-1].request["PATH_INFO"]
    assert address + "questions/" in pages[-1].text
    assert "Questions still to answer: 1." in load(officer_client, address).text
    assert not Section.objects.exists()

    asked = officer_client.get(address + "questions/").text
    assert "智博俱乐部" in asked
    assert "荔园小学" in asked
    assert str(questions()[0].offered[0].evidence[0]) in asked
    pages.append(answer(officer_client, address, "player:007"))
    pages.append(load(officer_client, address))
    assert "The archive is loaded" in pages[-1].text
    assert sum(1 + len(getattr(page, "redirect_chain", [])) for page in pages) <= 10
    assert (Approval.objects.count(), Player.objects.count(), events_of("007")) == (4, 5, 3)
    assert all(set(each.reasons.values()) == {"old events"} for each in Approval.objects.all())
    assert not list(bundle_folder().iterdir())
    assert "王子轩" not in StagedArchive.objects.get().survey_json

    run_archive(StagedArchive.objects.get().pk)
    assert "has been loaded or discarded" in load(officer_client, address).text
    assert Approval.objects.count() == 4


def test_an_answer_outlasts_a_log_out_and_a_change_of_files(officer, officer_client):
    address = stage(officer_client)
    key = questions()[0].key
    saved = officer_client.post(
        f"{address}questions/?key={key}", {f"number-{key}": "6"}, headers={"HX-Request": "true"}
    )
    assert "赵七" in saved.text
    officer_client.logout()

    client = client_of(officer)
    assert address in client.get(UPLOAD).text
    earlier = crosstable("冬季赛 U10男子组", "2025-01-04", "周南,百花小学", "吴北,百花小学")
    revise(client, address, set_aside=["夏.csv"], chosen=uploads({"冬.csv": earlier}))
    assert re.search('value="player:6" checked', client.get(address + "questions/").text)
    load(client, address, set_aside=["夏.csv"])
    assert (Approval.objects.count(), events_of("6")) == (4, 1)


def test_a_mistyped_number_loses_no_other_answer(officer_client):
    address = stage(officer_client)
    key = questions()[0].key
    page = officer_client.post(address + "questions/", {f"who-{key}": "new", f"number-{key}": "9"})
    assert "Nobody in the register has the number 9." in page.text
    assert 'value="new" checked' in page.text


def test_an_entrant_can_be_a_newcomer_of_another_file(officer_client):
    other = crosstable("冬季赛 U10男子组", "2025-12-06", "刘洋,智博俱乐部", "王子轩,荔园小学")
    address = stage(officer_client, {"春.csv": FILES["春.csv"], "冬.csv": other})
    answer(officer_client, address, questions()[0].offered[0].answers[0])
    load(officer_client, address)
    assert events_of(Player.objects.get(name="刘洋").number) == 2


def test_a_newcomers_sex_is_asked_if_nothing_gives_it(officer_client):
    table = crosstable("公开组", "2025-03-01", "周南,百花小学", "吴北,百花小学")
    address = stage(officer_client, {"公开.csv": table})
    answer(officer_client, address, "new-F", "new-M")
    load(officer_client, address)
    newcomers = Player.objects.filter(birth_year=None)
    assert dict(newcomers.values_list("name", "sex")) == {"周南": "F", "吴北": "M"}


def test_a_faulty_file_is_named_and_stops_the_loading_until_it_is_set_aside(officer_client):
    address = stage(officer_client, {"春.csv": FILES["春.csv"], "坏.csv": "?", ".DS_Store": "?"})
    page = load(officer_client, address).text
    assert "坏.csv" in page
    assert ".DS_Store" not in page
    assert not Section.objects.exists()
    revise(officer_client, address, set_aside=["坏.csv"])
    assert "坏.csv" in load(officer_client, address, set_aside=["坏.csv"]).text
    assert Approval.objects.count() == 2


def test_a_file_that_is_ticked_but_not_saved_is_not_loaded(officer_client):
    address = stage(officer_client, {"春.csv": FILES["春.csv"]})
    page = load(officer_client, address, set_aside=["春.csv"]).text
    assert "Save your changes to the files first." in page
    assert 'value="春.csv" checked' in page
    assert not Section.objects.exists()


def test_typed_facts_fill_only_what_a_file_lacks(officer_client):
    undated = re.sub("比赛日期.*\n", "", FILES["春.csv"])
    address = stage(officer_client, {"春.csv": undated})
    dates = {"start-春.csv": "2025-04-05", "end-春.csv": "2025-04-06"}
    assert all(name in officer_client.get(address).text for name in dates)
    revise(officer_client, address, **dates)
    assert str(survey_of(StagedArchive.objects.get()).ready[0].start) == "2025-04-05"
    revise(officer_client, address, chosen=uploads({"春.csv": FILES["春.csv"]}), **dates)
    load(officer_client, address)
    assert [str(each.end) for each in Approval.objects.all()] == ["2025-03-01", "2025-03-01"]


def test_a_file_from_before_the_opening_list_is_pointed_to_the_past_record(officer_client):
    open_with(AMATEUR, "2025-04-01", **{"007": 1500})
    address = stage(officer_client)
    assert f"/systems/{AMATEUR}/past/" in officer_client.get(address).text
    answer(officer_client, address, "player:007")
    load(officer_client, address)
    assert sorted(each.start.month for each in Approval.objects.all()) == [6, 9]


def test_a_refused_loading_stores_nothing_and_keeps_the_answers(officer, officer_client):
    clash = crosstable("冬季赛 U10男子组", "2025-12-06", "赵七,", "王子轩,智博俱乐部")
    address = stage(officer_client, FILES | {"冬.csv": clash})
    answer(officer_client, address, *["player:6"] * len(questions()))
    page = load(officer_client, address).text
    assert "The plan has 6 as both" in page
    assert 'value="old events"' in page
    assert officer.notices.get().link == address
    assert (Section.objects.count(), Player.objects.count()) == (0, 2)


def test_a_namesake_registered_meanwhile_is_asked_about(officer_client):
    address = stage(officer_client, {"春.csv": FILES["春.csv"]})
    register("8,李娜,F,2018,", columns=COLUMNS)
    assert "Questions still to answer: 1." in load(officer_client, address).text
    assert not Section.objects.exists()


def test_a_lost_task_is_picked_up(officer_client):
    stage(officer_client, {"春.csv": FILES["春.csv"]})
    earlier = timezone.now() - timedelta(minutes=2)
    StagedArchive.objects.update(state="loading", reason="old", changed_at=earlier)
    do_what_is_due()
    assert Approval.objects.count() == 2


def test_only_its_officer_sees_an_archive(officer_client, county_officer_client):
    address = stage(officer_client)
    colleague = client_of(make_user("colleague", "officer"))
    assert address not in colleague.get(UPLOAD).text
    assert colleague.get(address).status_code == 403
    assert colleague.get(address + "questions/").status_code == 403
    assert county_officer_client.get(UPLOAD).status_code == 403


def test_a_masked_name_from_elsewhere_stays_masked(county_officer_client):
    register("8,欧阳小满,M,2016-03-07,实验小学", columns=COLUMNS)
    local = f"/desk/officer/systems/{LOCAL}/archives/"
    address = stage(county_officer_client, address=local, level="county")
    county_officer_client.post(address + "questions/", {f"number-{questions()[0].key}": "8"})
    page = county_officer_client.get(address + "questions/").text
    assert 'value="player:8" checked' in page
    assert "欧阳小满" not in page
    assert "实验小学" not in page


def test_housekeeping_removes_an_archive_only_once_it_is_abandoned(officer_client, set_today):
    stage(officer_client)
    set_today("2026-01-25")
    tidy()
    assert len(list(bundle_folder().iterdir())) == StagedArchive.objects.count() == 1
    set_today("2026-02-05")
    tidy()
    assert len(list(bundle_folder().iterdir())) == StagedArchive.objects.count() == 0
