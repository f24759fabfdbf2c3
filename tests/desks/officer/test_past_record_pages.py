"""The past record's pages leave reading, identifying and loading to jobs."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.jobs.running import run_next_job
from ratings.models import PastRecord, PastRow
from tests.desks.officer.pages import after_the_job
from tests.office import AMATEUR, open_with

pytestmark = pytest.mark.usefixtures("jobs_wait")

PAGE = f"/desk/officer/systems/{AMATEUR}/past/"
TABLE = "id,name,rating\nA,,1540\n,Player B,1510\nZ,,1490"


@pytest.fixture(autouse=True)
def _opened(db):
    open_with(AMATEUR, "2025-02-01", A=1600, B=1600)


def upload(client, dated="2024-02-01"):
    file = SimpleUploadedFile("old.csv", TABLE.encode())
    return client.post(PAGE, {"list": "", "date": dated, "file": file})


def test_each_step_of_a_list_goes_through_the_progress_page(officer_client):
    read = after_the_job(officer_client, upload(officer_client))
    assert "Waiting for its turn" in read.text
    assert run_next_job()
    check = officer_client.get(read.redirect_chain[-1][0], follow=True)
    assert "by number or ID: 1. With candidates: 1. Not found: 1." in check.text

    loading = officer_client.post(check.redirect_chain[-1][0], {"who-1-1": "B"})
    assert not PastRecord.objects.exists()
    assert "It is loaded" in after_the_job(officer_client, loading).text
    assert dict(PastRow.objects.values_list("player__number", "rating")) == {"A": 1540, "B": 1510}


def test_a_late_refusal_is_shown_with_the_way_back(officer_client):
    page = after_the_job(officer_client, upload(officer_client, dated="2025-03-01")).text
    assert "is not before the opening list" in page and f'href="{PAGE}"' in page


def test_a_missing_fact_is_asked_for_without_a_commands_option(officer_client):
    file = SimpleUploadedFile("old.csv", "序号,姓名,第1轮\n1,王伟,2w1\n2,李娜,1b0".encode())
    page = after_the_job(officer_client, officer_client.post(PAGE, {"events": "", "results": file}))
    assert "lacks some of the event" in page.text
    assert "--start" not in page.text
