"""A child goes through every feature and is erased. Then no byte of the office may tell of them."""

import json
import re
import zipfile
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import msgspec
import openpyxl
import pytest
from django.apps import apps
from django.conf import settings as office_settings
from django.contrib.sessions.backends.file import SessionStore
from django.db import connection

from accounts.actors import COMMAND_LINE
from accounts.jobs.starting import start_job
from common.findings import text
from families.access import open_link
from families.certificates import certificate_code
from families.links import add_link
from families.models import FamilyRequest
from families.requests import send_visitors_request
from players.importing.staging import StagedUpload, stage_upload
from players.models import Player
from players.register import edit_player
from players.rosters.editing import add_to_roster, open_roster
from publication.corrections.applying import apply_correction
from publication.corrections.requests import Adjust, Merge, Suspend, Withdraw
from publication.transfers import start_transfer
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.archives.staged.actions import stage_archive
from ratings.archives.staged.running import run_archive
from ratings.models import Approval
from tests.conftest import authority_at
from tests.families.conftest import declare
from tests.office import (
    AMATEUR,
    correct,
    day,
    every_list,
    issue,
    open_with,
    player,
    ratings_on,
    replacement,
    report_of,
    run,
)
from tournaments.report import Reading
from tournaments.submissions.announcing import attach_rules
from tournaments.submissions.drafts import start_draft, start_version
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import return_submission, submit

pytestmark = pytest.mark.django_db(transaction=True)

NAME = "禤翾霏"
OLD_NAME = "禤翾菲"
PINYIN = "Xuan, Xuanfei"
BIRTH = "2016-03-07"
FIDE_ID = "86753091"
FMJD_ID = "7741239"
SCHOOL = "鹮栖湾小学"
GUARDIAN = "禤岿崧"
PHONE = "13912345987"
EMAIL = "kuisong@example.org"
SECRETS = [NAME, OLD_NAME, "翾霏", "xuanfei", BIRTH, "2016/3/7", FIDE_ID, FMJD_ID, SCHOOL]
SECRETS += [GUARDIAN, PHONE, EMAIL]
ABOUT = f"{NAME}\n{PINYIN} 生于2016/3/7，FIDE {FIDE_ID}，电话{PHONE}"


def unpacked(data):
    yield data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    with suppress(zlib.error):
        yield zlib.decompress(data, wbits=47)


def secrets_in(data):
    found = set()
    for part in map(bytes.lower, unpacked(data)):
        for secret in SECRETS:
            forms = [secret.encode(each) for each in ("utf-8", "gbk", "utf-16-le", "utf-16-be")]
            escaped = json.dumps(secret)[1:-1]
            forms += [escaped.encode(), json.dumps(escaped)[1:-1].encode()]
            forms.append(secret.encode("ascii", "xmlcharrefreplace"))
            if any(form.lower() in part for form in forms):
                found.add(secret)
    return found


def leaks(tmp_path):
    """The secrets that are found, by place."""
    run("backup", tmp_path / "backup.zip")
    paths = [*office_settings.HOME.rglob("*"), tmp_path / "backup.zip"]
    places = {str(path): path.read_bytes() for path in paths if path.is_file()}
    for model in apps.get_models():
        places[model.__name__] = str(list(model._base_manager.values_list())).encode()
    for path in Path(office_settings.SESSION_FILE_PATH).iterdir():
        places[path.name] = str(SessionStore().decode(path.read_text())).encode()
    return {place: found for place, data in places.items() if (found := secrets_in(data))}


def workbook(*cells):
    book = openpyxl.Workbook()
    book.active.append(cells)
    data = BytesIO()
    book.save(data)
    return data.getvalue()


def with_child(report, **facts):
    details = {"name": NAME, "birth_date": BIRTH, "club": SCHOOL, "fide_id": FIDE_ID} | facts
    report.players[0] = msgspec.structs.replace(report.players[0], **details)
    return report


def names_of_everyone(actor):
    return list(Player.objects.values_list("name", "birth_date"))


def fill_register(register_file):
    register_file.write_text(
        "id,name,sex,birth_date,fide_id,fmjd_id,club\n"
        f"C1,{OLD_NAME},F,{BIRTH},{FIDE_ID},{FMJD_ID},{SCHOOL}\n"
        f"C2,{PINYIN.replace(',', '')},F,,,,\n",
        "utf-8",
    )
    run("import_players", register_file)
    edit_player(COMMAND_LINE, "C1", f"不是{OLD_NAME}", name=NAME)
    open_with(AMATEUR, "2025-01-01", C1=1600, B=1700, D=1500)
    edit_player(COMMAND_LINE, "B", ABOUT, title="", fide_id="5")
    apply_correction(COMMAND_LINE, Merge("C1", "C2"), ABOUT)
    start_transfer(COMMAND_LINE, "C1", authority_at("广东/深圳"), ABOUT)
    add_to_roster(COMMAND_LINE, open_roster(SCHOOL, authority_at("广东/深圳")), ["C1"])


def play_events(arbiter):
    report = with_child(report_of(AMATEUR, "2025-01-10", "C1-B:1 C1-D:=", name=f"{NAME}挑战赛"))
    files = [
        OriginalFile(f"{NAME}.xlsx", workbook(NAME, BIRTH)),
        OriginalFile("a.csv", NAME.encode("gbk")),
        OriginalFile("b.txt", PINYIN.encode("utf-16")),
    ]
    first = start_draft(COMMAND_LINE, Reading(report), files)
    submit(COMMAND_LINE, first)
    return_submission(COMMAND_LINE, first, f"{ABOUT} {SCHOOL}")
    second = start_version(COMMAND_LINE, first.section, Reading(with_child(report, name=PINYIN)))
    submit(COMMAND_LINE, second)
    event = approve(COMMAND_LINE, second, Decisions.requested(report, waive=ABOUT)).pk
    apply_correction(COMMAND_LINE, replacement(event, with_child(report), waive=ABOUT), ABOUT)

    withdrawn = with_child(report_of(AMATEUR, "2025-01-15", "C1-D:0"))
    draft = start_draft(COMMAND_LINE, Reading(withdrawn))
    submit(COMMAND_LINE, draft)
    approve(COMMAND_LINE, draft, Decisions.requested(withdrawn, waive=ABOUT))
    apply_correction(COMMAND_LINE, Withdraw(draft.section_id), ABOUT)

    only_a_name = report_of(AMATEUR, "2025-02-10", "C1-B:0", level="province", authority="广东")
    only_a_name = with_child(only_a_name, id=None, fide_id=None, birth_date=None, name=PINYIN)
    start_draft(arbiter, Reading(only_a_name))
    elsewhere = start_draft(COMMAND_LINE, Reading(report_of(AMATEUR, "2025-02-12", "B-D:0")))
    attach_rules(COMMAND_LINE, elsewhere.section, OriginalFile("rules.xlsx", workbook(NAME)))

    issue(AMATEUR, "2025-02-01")
    apply_correction(COMMAND_LINE, Adjust(AMATEUR, day("2025-02-01"), {"C1": 1650}), ABOUT)
    apply_correction(COMMAND_LINE, Suspend("C1", day("2025-01-30"), day("2025-02-02")), ABOUT)
    return event


def use_family_pages(phone, client):
    card = add_link(COMMAND_LINE, "C1")
    open_link(card.secret)
    declare(phone, card.path, "yes", GUARDIAN)
    phone.post(f"{card.path}mail/", {"email": EMAIL, "topics": ["event"]})
    sender = {"guardian": GUARDIAN, "contact": PHONE, "message": ABOUT}
    phone.post(f"{card.path}requests/", sender | {"kind": "erasure"})
    send_visitors_request("link", authority_at("广东"), name=NAME, sex="F", birth=BIRTH, **sender)
    certificate_code(card.player.pk, AMATEUR, day("2025-01-01"), 1)
    client.post("/players/C1/query/", {"about": "register", "message": ABOUT, "contact": EMAIL})
    return card.path


def leave_work_in_progress(actor, client):
    table = f"比赛日期：2025-01-04\n编号,姓名,学校,第1轮\n1,{NAME},{SCHOOL},2w1\n2,周南,,1b0\n"
    file = OriginalFile(f"{NAME}.csv", table.encode("gbk"))
    run_archive(stage_archive(actor, AMATEUR, [file], {"level": "county"}).pk)
    stage_upload(actor, StagedUpload(f"{NAME}.csv", [], []))
    start_job(actor, names_of_everyone, title=text("Register of players"))
    client.get("/desk/register/export/")
    for suffix in ("csv", "xlsx"):
        client.get(f"/lists/{AMATEUR}/2025-02-01.{suffix}")
    session = client.session
    session["typed"] = {"name": NAME}
    session.save()


def test_nothing_is_left_and_no_figure_moves(
    tmp_path, set_today, settings, phone, officer_actor, officer_client, arbiter_actor
):
    settings.HAS_MAIL_SERVER = True
    set_today("2025-02-20")
    officer_client.force_login(officer_actor.user)
    register_file = tmp_path / "players.csv"
    fill_register(register_file)
    event = play_events(arbiter_actor)
    link = use_family_pages(phone, officer_client)
    leave_work_in_progress(officer_actor, officer_client)
    lists = every_list()

    assert "Records: C1, C2" in run("erase_player", "C1", "--reason", "asked", "--dry-run")
    before = leaks(tmp_path)
    assert set().union(*before.values()) == set(SECRETS)
    assert connection.vendor != "sqlite" or any("test.sqlite3" in place for place in before)
    for folder in ("uploads", "archives", "imports", "jobs", "downloads"):
        assert any(f"/{folder}/" in place for place in before), folder

    asked = FamilyRequest.objects.get(kind="erasure")
    request_page = officer_client.get(f"/desk/families/requests/{asked.pk}/").text
    page = re.search(r'href="([^"]+/erase/)"', request_page)[1]
    assert "This cannot be undone" in officer_client.get(page).text
    reply = officer_client.post(page, {"reason": ABOUT, "number": "C1"}, follow=True)
    assert "The personal details of C1 are erased" in reply.text

    assert officer_client.get(page).url == "/desk/register/players/C1/"
    assert leaks(tmp_path) == {}
    assert phone.get(link).status_code == 404
    assert "If you asked for erasure" in phone.get(link, headers={"Accept-Language": "en"}).text
    assert every_list() == lists
    run("verify")

    pages = ["/players/C1/", "/players/?q=C1", f"/lists/{AMATEUR}/", "/api/v1/players/C1"]
    pages += [f"/tournaments/{event}/", f"/lists/{AMATEUR}/2025-02-01.csv"]
    pages += ["/desk/register/players/C1/", "/desk/register/?q=C1", "/desk/audit/"]
    pages += [f"/desk/arbiter/events/{event}/"]
    for language in ("en", "zh-hans"):
        for address in pages:
            reply = officer_client.get(address, headers={"Accept-Language": language})
            assert reply.status_code == 200, address
            assert b"#C1" in reply.getvalue(), address
    assert "details have been erased" in phone.get("/players/C1/").text
    assert "C1,#C1" in run("export_list", "--system", AMATEUR, "--date", "2025-02-01")

    run("import_players", register_file, "--rename")
    assert player("C1").name == "#C1"
    report = Approval.objects.get(pk=event).submission.report
    report.games[0].outcome = "black"
    rating = ratings_on(AMATEUR, "2025-02-01")["B"]
    correct(replacement(event, report))
    assert ratings_on(AMATEUR, "2025-02-01")["B"] > rating
    run("verify")
    assert leaks(tmp_path) == {}
