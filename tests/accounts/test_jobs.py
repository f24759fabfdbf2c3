import pytest
from django.core.exceptions import PermissionDenied

from accounts.jobs import running, starting, telling
from accounts.jobs.running import run_next_job
from accounts.jobs.starting import HAS_RUNNERS, TooManyJobs, start_job
from accounts.jobs.store import JobState, load_job, new_job_file
from accounts.tasks import mail_notices
from common.findings import Refusal, text
from common.spreadsheets.reading import read_sheets
from common.tasks.progress import report_progress
from desks.jobs import blink_or_refuse
from players.importing.staging import StagedUpload, stage_upload
from players.models import Player

TITLE = text("Counting")
WHILE_RUNNING = []


def double(actor, number):
    report_progress(2, 5)
    for step in WHILE_RUNNING:
        step()
    return [actor.user.username, number * 2]


def greet(actor):
    return text("Hello, %(name)s.", name=actor.user.username)


def fail(actor, how):
    raise {
        "refusal": Refusal(text("Not <today>.")),
        "denial": PermissionDenied(),
        "fault": KeyError("secret"),
        "kill": SystemExit(),
    }[how]


@pytest.fixture
def runners(monkeypatch):
    """Jobs wait, as they do under `serve`, until the test runs them."""
    monkeypatch.setenv(HAS_RUNNERS, "true")
    yield
    WHILE_RUNNING.clear()


def start(actor, work, *arguments, **options):
    return start_job(actor, work, *arguments, title=TITLE, then="/desk/?a=1", **options)


def test_without_a_server_a_job_runs_at_once_and_a_fault_reaches_the_caller(officer_actor):
    assert start(officer_actor, double, 4).result() == ["officer", 8]
    with pytest.raises(KeyError):
        start(officer_actor, fail, "fault")


def test_the_same_work_is_one_job_until_it_finishes(runners, officer_actor, arbiter_actor):
    first = start(officer_actor, double, 4)
    assert start(officer_actor, double, 4).id == first.id
    assert start(officer_actor, double, 5).id != first.id
    assert start(arbiter_actor, double, 4).id != first.id
    run_next_job()
    assert start(officer_actor, double, 4, reuse=True).id == first.id
    assert start(officer_actor, double, 4).id != first.id


def test_the_page_follows_a_job_for_its_owner_alone(
    runners, officer_actor, officer_client, arbiter_client
):
    job = start(officer_actor, double, 4)
    page = f"/desk/jobs/{job.id}/"
    assert "Waiting for its turn" in officer_client.get(page).text
    assert 'http-equiv="refresh"' in officer_client.get(page).text
    assert arbiter_client.get(page).status_code == 403
    seen = []
    WHILE_RUNNING.append(lambda: seen.append(officer_client.get(page).text))
    run_next_job()
    assert "Step 2 of 5" in seen[0]
    assert officer_client.get(page).url == f"/desk/?a=1&job={job.id}"


def test_a_sentence_is_shown_on_the_next_page(officer_actor, officer_client):
    job = start(officer_actor, greet)
    assert "Hello, officer." in officer_client.get(f"/desk/jobs/{job.id}/", follow=True).text


@pytest.mark.parametrize(
    ("how", "shown"),
    [("refusal", "Not &lt;today&gt;."), ("denial", "This needs a"), ("fault", "This work failed")],
)
def test_the_page_says_why_nothing_was_done(runners, officer_actor, officer_client, how, shown):
    job = start(officer_actor, fail, how)
    run_next_job()
    page = officer_client.get(f"/desk/jobs/{job.id}/").text
    assert shown in page
    assert "secret" not in page and "http-equiv" not in page


def test_a_job_is_refused_once_its_owner_is_deactivated(runners, officer_actor, officer):
    job = start(officer_actor, double, 4)
    officer.is_active = False
    officer.save()
    run_next_job()
    assert load_job(job.id).state == JobState.REFUSED


@pytest.mark.parametrize(("safe_to_repeat", "attempts"), [(False, 1), (True, 3)])
def test_a_lost_job_is_run_again_only_if_that_is_safe(
    runners, officer_actor, safe_to_repeat, attempts
):
    job = start(officer_actor, fail, "kill", safe_to_repeat=safe_to_repeat)
    for _ in range(attempts):
        with pytest.raises(SystemExit):
            run_next_job()
    run_next_job()
    assert load_job(job.id).message == running.INTERRUPTED
    assert not run_next_job()


def test_one_owners_jobs_of_one_kind_leave_the_other_runners_free(runners, officer_actor):
    jobs = [start(officer_actor, double, 1), start(officer_actor, double, 2)]
    jobs.append(start(officer_actor, greet))
    WHILE_RUNNING.extend([run_next_job, run_next_job])
    run_next_job()
    assert [load_job(job.id).state for job in jobs] == ["done", "waiting", "done"]


def test_the_queue_is_bounded_for_each_owner(runners, officer_actor, arbiter_actor):
    for number in range(starting.MOST_OF_A_KIND):
        start(officer_actor, double, number)
    with pytest.raises(TooManyJobs):
        start(officer_actor, double, -1)
    assert start(arbiter_actor, double, -1).state == JobState.WAITING


def write_a_file(actor):
    file = new_job_file("名单.csv")
    file.path.write_text("a,b")
    return file


def test_a_file_is_offered_to_its_owner_alone(officer_actor, officer_client, arbiter_client):
    page = f"/desk/jobs/{start(officer_actor, write_a_file).id}/"
    assert 'href="?download"' in officer_client.get(page).text
    assert officer_client.get(f"{page}?download").getvalue() == b"a,b"
    assert arbiter_client.get(f"{page}?download").status_code == 403


def test_an_import_goes_through_its_progress_pages_and_is_one_job_however_often_it_is_sent(
    runners, officer_actor, officer_client, monkeypatch
):
    monkeypatch.setattr(starting, "BLINK_SECONDS", 0)
    upload = StagedUpload("a.csv", read_sheets("id,name,sex\n012,周南,F\n".encode()), [])
    address = f"/desk/register/import/?file={stage_upload(officer_actor, upload)}"
    columns = {"column_0": "id", "column_1": "name", "column_2": "sex"}
    for step, shown, players in [("check", "found no errors", 0), ("import", "added: 1", 1)]:
        [progress] = {officer_client.post(address, columns | {"step": step}).url for _ in range(2)}
        assert "<progress" in officer_client.get(progress).text
        assert run_next_job() and not run_next_job()
        assert shown in officer_client.get(progress, follow=True).text
        assert Player.objects.count() == players


@pytest.mark.parametrize("how", ["refusal", "denial", "fault"])
def test_an_owner_who_left_is_told_once_that_a_change_was_not_made(
    runners, monkeypatch, officer_actor, officer_client, how
):
    job = start(officer_actor, fail, how)
    officer_client.get(f"/desk/jobs/{job.id}/")
    run_next_job()
    mail_notices()
    assert not officer_actor.user.notices.exists()  # The page may be about to show it.
    monkeypatch.setattr(telling, "SECONDS_TO_LOOK", 0)
    mail_notices()
    mail_notices()
    notice = officer_actor.user.notices.get()
    assert "Not completed: Counting" in officer_client.get("/desk/notices/").text
    assert officer_client.get(notice.link).context["job"].refusal


def test_no_notice_follows_a_refusal_that_was_seen_or_work_that_changes_nothing(
    monkeypatch, officer_actor, officer_client
):
    monkeypatch.setattr(telling, "SECONDS_TO_LOOK", 0)
    officer_client.get(f"/desk/jobs/{start(officer_actor, fail, 'refusal').id}/")
    with pytest.raises(Refusal):
        blink_or_refuse(start(officer_actor, fail, "refusal"))
    start(officer_actor, fail, "refusal", safe_to_repeat=True)
    start(officer_actor, greet)
    mail_notices()
    assert not officer_actor.user.notices.exists()
