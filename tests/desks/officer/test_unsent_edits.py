"""An event is approved while its arbiter is editing a new version."""

import pytest
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from common.findings import Refusal
from desks.officer.corrections.draft_edits import (
    GAME_RESULTS,
    change_game_result,
    version_to_correct,
)
from desks.officer.stamps import stamp_of
from publication.corrections.requests import Replace
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from tests.desks.officer.pages import clean_report, words
from tests.office import AMATEUR, correct, open_with, report_of
from tournaments.submissions.drafts import copy_version, edit_draft

WAIVED = Decisions(waive="archive")


@pytest.fixture
def unsent(db, arbiter_actor):
    open_with(AMATEUR, "2025-02-01", A=1500, B=1500, C=1500, D=1500)
    sent = clean_report(arbiter_actor, "2025-03-01", "A-B:1 C-D:=")
    draft = copy_version(arbiter_actor, sent.section)
    edit_draft(arbiter_actor, draft, games=report_of(AMATEUR, "2025-03-01", "A-B:0 C-D:=").games)
    approve(COMMAND_LINE, sent, WAIVED)
    return draft


def test_a_correction_starts_from_the_approved_version(unsent):
    event = Approval.objects.get().section
    stamp = stamp_of(version_to_correct(event))
    change_game_result(COMMAND_LINE, event, 1, GAME_RESULTS["white"], stamp=stamp)
    draft = event.draft()
    correct(Replace(draft.pk, draft.edits, WAIVED))
    assert [game.halves for game in Approval.objects.get().event.games] == [2, 2]


def test_the_unsent_draft_cannot_be_applied(unsent):
    with pytest.raises(Refusal, match="approved without this draft"):
        correct(Replace(unsent.pk, unsent.edits, WAIVED))


def test_the_officer_and_the_arbiter_are_told(unsent, officer_client, arbiter_client):
    page = words(officer_client.get(reverse("officer:correct", args=[unsent.section_id])))
    assert "Edits that were never submitted" in page
    assert "This is the draft of a correction" not in page
    page = words(arbiter_client.get(reverse("arbiter:event", args=[unsent.section_id])))
    assert "its edits do not count" in page
