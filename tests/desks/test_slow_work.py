"""Desk forms whose work outlasts a blink go by the progress page, and end as quick ones do."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.jobs.store import jobs_folder
from accounts.models import Authority
from publication.models import CorrectionJob
from ratings.models import Approval, RatingList
from ratings.storage.lists import find_revision
from tests.conftest import authority_at
from tests.desks.officer.pages import after_the_job
from tests.office import AMATEUR, day, open_with, report_of, submitted

pytestmark = pytest.mark.usefixtures("jobs_wait")

SYSTEM = f"/desk/officer/systems/{AMATEUR}/"
CARD = "11010519491231002X"


@pytest.fixture(autouse=True)
def _opened(db):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)


def post_and_follow(client, address, answers):
    return after_the_job(client, client.post(address, answers))


def table(content):
    return SimpleUploadedFile("table.csv", content.encode())


def test_an_imports_file_is_read_and_its_identity_cards_are_never_stored(officer_client):
    file = table(f"id,name,sex,身份证号\n1,王小明,M,{CARD}\n")
    page = post_and_follow(officer_client, "/desk/register/import/", {"file": file})
    assert "王小明" in page.text
    stored = [path.read_bytes() for path in jobs_folder().rglob("*") if path.is_file()]
    assert stored and not any(CARD.encode() in content for content in stored)


def test_a_file_of_adjustments_leads_to_its_preview(officer_client):
    answers = {"list_date": "2025-04-01", "reason": "appeal", "file": table("id,rating\nA,1700")}
    buttons = {"from_file": "1", "preview": ""}
    page = post_and_follow(officer_client, f"{SYSTEM}adjustments/", answers | buttons)
    preview = CorrectionJob.objects.get()
    assert page.redirect_chain[-1][0] == f"/desk/officer/corrections/jobs/{preview.pk}/"


def test_an_opening_list_is_redated_and_discarded(officer_client):
    def press(button, **answers):
        answers |= {button: "", "seen": find_revision(AMATEUR).pk, "reason": "wrong"}
        return post_and_follow(officer_client, f"{SYSTEM}opening/", answers).text

    assert "has its new date" in press("redate", day="2025-01-01")
    assert RatingList.objects.get().date == day("2025-01-01")
    assert "is discarded" in press("discard")
    assert not RatingList.objects.exists()


def test_an_authority_is_merged(officer_client):
    address = f"/desk/people/authorities/{authority_at('广东/深圳').pk}/merge/"
    page = post_and_follow(officer_client, address, {"into": "广东", "confirm": ""})
    assert "Merged into Guangdong" in page.text
    assert not Authority.objects.filter(path="广东/深圳").exists()


def test_a_regions_seeding_list_is_downloaded(arbiter_client):
    answers = {"system": AMATEUR, "day": "2025-03-01", "whole": "swiss-manager"}
    page = post_and_follow(arbiter_client, "/desk/arbiter/seeding/", answers)
    assert "The file is ready" in page.text
    assert b"1600" in arbiter_client.get(f"{page.request['PATH_INFO']}?download").getvalue()


def test_approving_together_says_what_it_refused(officer_client):
    section = submitted(report_of(AMATEUR, "2025-03-01", "A-B:1")).section
    page = post_and_follow(
        officer_client, "/desk/officer/approve/", {"report": f"{section.pk}:old"}
    )
    assert "no longer awaiting approval" in page.text and "Approved 0 reports" in page.text
    assert not Approval.objects.exists()
