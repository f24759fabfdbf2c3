"""A draughts report needs the event's own rules (D12)."""

import pytest
from django.core.management import CommandError

from ratings.approval.review import review
from ratings.models import Approval
from tests.office import AMATEUR, DRAUGHTS, approved, open_with, report_of, run, submitted
from tournaments.submissions.uploads import upload_folder

pytestmark = pytest.mark.django_db
APPROVE = ("--approve", "--waive", "archive")


@pytest.fixture
def rules_file(tmp_path):
    path = tmp_path / "规程.pdf"
    path.write_bytes(b"Nine rounds")
    return path


@pytest.fixture
def report():
    open_with(DRAUGHTS, "2025-01-01", A=2100, B=2100, C=2100, D=2100)
    return report_of(DRAUGHTS, "2025-02-10", "A-B:1 C-D:=")


def breach_codes(submission):
    return {each.code for each in review(submission).findings if each.severity == "breach"}


def test_only_a_draughts_report_is_in_breach_without_them(report):
    assert "event-rules" in breach_codes(submitted(report))
    assert "event-rules" not in breach_codes(submitted(report_of(AMATEUR, "2025-02-10", "A-B:1")))


def test_submit_attaches_them(report, saved, rules_file):
    run("submit", saved(report), "--rules", rules_file, *APPROVE)
    approval = Approval.objects.get()
    rules = approval.submission.section.rules
    assert (rules.name, rules.path.read_bytes()) == ("规程.pdf", b"Nine rounds")
    assert "event-rules" not in approval.reasons


@pytest.mark.parametrize("size", [0, 10 * 1024 * 1024 + 1])
def test_an_empty_or_huge_file_is_refused_by_name(report, saved, rules_file, size):
    rules_file.write_bytes(b"x" * size)
    with pytest.raises(CommandError, match=r"规程\.pdf: Choose a file of up to 10 MB"):
        run("submit", saved(report), "--rules", rules_file)
    assert not upload_folder().exists()


def test_a_correction_keeps_the_waiver_until_it_attaches_them(report, saved, rules_file):
    event = approved(report).pk
    run("correct", event, saved(report), "--reason", "again")
    assert Approval.objects.get().reasons["event-rules"] == "archive"
    run("correct", event, saved(report), "--reason", "found", "--rules", rules_file)
    assert "event-rules" not in Approval.objects.get().reasons


def test_an_event_approved_before_the_condition_is_corrected_without_them(report, saved):
    approval = approved(report)
    del approval.reasons["event-rules"]
    approval.save()
    report.games[1].outcome = "white"
    run("correct", approval.pk, saved(report), "--reason", "scoresheet")
    corrected = Approval.objects.get()
    assert corrected.submission.version == 2
    assert "event-rules" not in corrected.reasons


def test_commands_without_an_office_do_not_ask_for_them(report, saved):
    assert "event-rules" not in run("rate", saved(report), "--json")
    assert "event-rules" not in run("read_report", saved(report), "--system", DRAUGHTS)
