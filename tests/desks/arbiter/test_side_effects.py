"""An edit, a download or a change of language does nothing that the page does not show."""

import msgspec
import pytest
from django.urls import reverse

from common.findings import Finding, text
from tests.desks.arbiter.browsing import CROSSTABLE, address, change_language, newest, send, upload
from tests.tournaments.events import by_name, drafted, register, report_of
from tournaments.models import Submission
from tournaments.report import Reading
from tournaments.submissions.drafts import edit_draft, start_draft


@pytest.mark.parametrize("typed", [{"2-bye_rounds": "1U"}, {"2-byes": "1"}])
def test_a_bye_that_does_not_count_is_named(arbiter_client, draft, typed):
    page = send(arbiter_client.get(address("players", draft)), **typed)
    assert f"after the last round: 2. {draft.report.players[1].name}." in page.text
    assert "does not count" not in send(page, **{"1-rank": "2"}).text


def test_a_note_on_the_file_goes_with_the_edit_that_fixes_it(arbiter_actor, draft):
    first, *others = draft.report.players
    with_bye = msgspec.structs.replace(first, byes=1.0, bye_rounds="1U")
    report = msgspec.structs.replace(draft.report, players=[with_bye, *others], rounds=4)
    notes = [Finding("note", code, text("Saved.")) for code in ("unfinished", "bye-not-counted")]
    noted = start_draft(arbiter_actor, Reading(report, notes))

    def codes_after(**changes):
        edit_draft(arbiter_actor, noted, **changes)
        return [note.code for note in newest().file_notes]

    assert codes_after(place="新场馆") == ["unfinished", "bye-not-counted"]
    assert codes_after(players=draft.report.players) == ["unfinished"]
    assert codes_after(rounds=3) == []


def test_a_newcomer_keeps_their_facts_with_a_number_that_is_free(arbiter_actor, arbiter_client):
    register("王小明")
    draft = drafted(arbiter_actor, report_of(by_name("赵一", "钱二", "孙三", "李四")))
    send(arbiter_client.get(address("who", draft)), sex__all="F", consent__all="no")
    send(arbiter_client.get(address("players", draft)), **{"1-id": "N7", "2-id": "p1"})
    links = newest().links
    assert (links[1].number, links[1].sex, links[1].consent) == ("N7", "F", "no")
    assert 2 not in links


@pytest.mark.parametrize("change", [{"entries": "李娜 女\n周南 女"}, {"day": "2025-04-01"}])
def test_a_seeding_file_holds_only_rows_that_were_shown(arbiter_client, change):
    form = {"system": "chess-amateur", "day": "2025-03-01", "entries": "李娜 女"}
    page = arbiter_client.post(reverse("arbiter:seeding"), form)
    refused = send(page, "day", entrants="csv", **form | change)
    assert "has changed since it was looked up" in refused.text
    assert "李娜" in send(refused, "day", entrants="csv", **form | change).getvalue().decode()


def test_changing_the_language_stays_on_the_uploads_step(arbiter_client):
    step = upload(arbiter_client, CROSSTABLE.encode(), map_columns="on")
    assert "What is in each column?" in step.text
    same_step = change_language(step)
    assert same_step.headers["Content-Language"] == "zh-hans"
    assert same_step.context["columns"] == step.context["columns"]
    assert not Submission.objects.exists()


def test_a_double_click_on_the_language_stays_on_the_step_too(arbiter_client):
    step = upload(arbiter_client, CROSSTABLE.encode(), map_columns="on")
    change_language(step)
    assert "各列是什么内容？" in change_language(step).text
