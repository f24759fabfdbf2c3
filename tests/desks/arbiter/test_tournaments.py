"""A workbook of several sections, from its upload to its receipt."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.actors import COMMAND_LINE
from common.spreadsheets.writing import xlsx_bytes
from players.models import Player
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from tests.desks.arbiter.browsing import address, newest, send, upload
from tests.desks.arbiter.workbooks import NAME, SCHOOL, TITLES, names_in, sheet, workbook
from tests.tournaments.events import register, report_of
from tournaments.entrants.identities import identities_of
from tournaments.models import Section, Submission, Tournament
from tournaments.submissions.announcing import announce
from tournaments.submissions.submitting import return_submission

FACTS = {
    "format": "round-robin",
    "level": "province",
    "minutes": "60",
    "program": "Swiss-Manager",
    "organiser": "市棋协",
    "organiser_qualified": "on",
    "entry_fees": "6400",
    "chief_arbiter": "陈裁",
    "chief_arbiter_signed": "on",
    "pairing_officer": "林编",
    "pairing_officer_signed": "on",
}


@pytest.fixture(autouse=True)
def the_monday_after(set_today):
    set_today("2025-03-03")


def submit_workbook(client, data, **fields):
    return send(send(upload(client, data, **fields)), submit="", **FACTS)


def approve_all():
    for section in Section.objects.order_by("pk"):
        approve(COMMAND_LINE, section.current, Decisions.requested(section.current.report, "test"))


def states():
    return list(Section.objects.order_by("position", "system").values_list("state", flat=True))


@pytest.mark.parametrize(("fields", "count"), [({}, 8), ({"both_systems": "on"}, 16)])
def test_eight_sections_reach_their_receipt_in_four_page_loads(arbiter_client, fields, count):
    pages = [arbiter_client.get(reverse("arbiter:upload"))]
    pages.append(upload(arbiter_client, workbook(), **fields))
    pages.append(send(pages[-1]))
    pages.append(send(pages[-1], submit="", rules=SimpleUploadedFile("规程.pdf", b"x"), **FACTS))
    names = [page.templates[0].name for page in pages]
    assert names == [f"arbiter/{name}.html" for name in ("upload", "who", *["tournament"] * 2)]
    assert len(pages[1].context["new"]) == 64
    assert states() == ["submitted"] * count
    assert pages[-1].text.count("was received at") == count
    assert pages[-1].text.count("The deadline of") == 1
    assert Tournament.objects.get().rules.name == "规程.pdf"


@pytest.mark.parametrize(("minutes", "state"), [("60", "submitted"), ("5", "draft")])
def test_an_unpaid_fee_alone_does_not_hold_up_a_submission(arbiter_client, minutes, state):
    undated = xlsx_bytes([sheet(TITLES[each], names_in(each), "") for each in (0, 1)])
    page = send(upload(arbiter_client, undated))
    assert "fee has not been paid" not in page.text
    typed = {"start": "2025-03-01", "end": "2025-03-02", "minutes": minutes, "increment": "0"}
    page = send(page, submit="", **FACTS | typed)
    assert "fee has not been paid" in page.text
    assert states() == [state] * 2


def test_a_tournament_has_one_fee_slip_and_one_row(arbiter_client):
    receipt = submit_workbook(arbiter_client, workbook(), both_systems="on")
    assert receipt.text.count("/fee-slip/") == 1
    slip = arbiter_client.get(address("fee-slip", receipt.context["fee_section"].current))
    assert (slip.context["name"], slip.context["entrant_count"]) == (NAME, 64)
    assert "192.00" in slip.text
    [row] = arbiter_client.get(reverse("arbiter:home")).context["sent"]
    assert row.group_count == 8


def test_a_newcomer_in_both_systems_is_registered_once_with_the_titles_sex(arbiter_client):
    submit_workbook(arbiter_client, workbook(2), both_systems="on")
    approve_all()
    players = Player.objects.values_list("name", "sex", "earliest_birth_year")
    boys = [(name, "M", 2017) for name in names_in(0)]
    assert sorted(players) == sorted(boys + [(name, "F", 2017) for name in names_in(1)])


def test_a_newcomer_who_plays_on_two_days_is_asked_about_and_registered_once(arbiter_client):
    saturday = sheet("U8男子组", names_in(0), "2025-03-01至2025-03-01")
    sunday = sheet("U10男子组", [names_in(0)[0], *names_in(1)[1:]], "2025-03-02至2025-03-02")
    who = upload(arbiter_client, xlsx_bytes([saturday, sunday]))
    assert len(who.context["new"]) == 15
    send(send(who), submit="", **FACTS)
    assert {section.start.day for section in Section.objects.all()} == {1, 2}
    approve_all()
    assert Player.objects.count() == 15


@pytest.mark.parametrize(("choice", "records"), [("same-1", 1), ("newcomer", 2)])
def test_namesakes_of_one_school_and_day_are_whom_the_arbiter_says(arbiter_client, choice, records):
    name = names_in(0)[0]
    sheets = [sheet("U8男子组", names_in(0)), sheet("U10男子组", [name, *names_in(1)[1:]])]
    who = upload(arbiter_client, xlsx_bytes(sheets))
    first, second = who.context["doubtful"]
    assert [each.key for each in second.same_as] == [first.key]
    checked = send(who, choice__1="newcomer", **{f"choice-{second.key}": choice})
    send(checked, submit="", **FACTS)
    approve_all()
    assert Player.objects.filter(name=name).count() == records


def test_only_a_sure_match_is_ticked_and_an_answer_is_remembered(arbiter_client, set_today):
    boys = names_in(0)
    [known] = register(boys[0], birth="2018")
    register(boys[1], birth="2018", sex="F", first=2)
    who = upload(arbiter_client, workbook(2), both_systems="on")
    [question] = who.context["doubtful"]
    assert (question.answer.choice, who.context["clear"]) == ("", [])
    assert "The name is the same. The sex fits." in who.text
    send(send(who, choice__1=known.pk), submit="", **FACTS)
    assert [each.links[1].player for each in Submission.objects.filter(section__position=1)] == [
        known.pk
    ] * 2
    approve_all()

    set_today("2025-03-10")
    later = [sheet(TITLES[each], names_in(each), "2025-03-08至2025-03-09") for each in (0, 1)]
    who = upload(arbiter_client, xlsx_bytes(later))
    assert (len(who.context["clear"]), who.context["doubtful"]) == (16, [])
    assert who.context["clear"][0].answer.choice == str(known.pk)
    assert SCHOOL in who.text


def test_a_returned_section_is_fixed_from_the_whole_workbook_and_resubmitted_alone(arbiter_client):
    submit_workbook(arbiter_client, workbook(3))
    second = Section.objects.get(position=2).current
    return_submission(COMMAND_LINE, second, "第1轮有误")
    [row] = arbiter_client.get(reverse("arbiter:home")).context["to_do"]
    assert row.most_urgent == second.section
    file = SimpleUploadedFile("fixed.xlsx", workbook(3))
    page = arbiter_client.post(address("upload-version", second), {"file": file}, follow=True)
    assert [each.name for each in identities_of(newest()).values()] == names_in(1)
    send(page, submit="", **FACTS)
    assert states() == ["submitted"] * 3
    assert [each.current.version for each in Section.objects.order_by("position")] == [1, 2, 1]


def test_fixing_a_group_fixes_it_in_both_systems(arbiter_client):
    submit_workbook(arbiter_client, workbook(2), both_systems="on")
    first = Section.objects.get(position=1, system="chess-amateur").current
    return_submission(COMMAND_LINE, first, "名次有误")
    arbiter_client.post(address("start_editing", first))
    send(arbiter_client.get(address("players", first)), **{"1-rank": "2", "2-rank": "1"})
    page = send(arbiter_client.get(address("event", first)), to_tournament="")
    send(page, submit="", **FACTS)
    sections = Section.objects.order_by("position", "system")
    assert [each.current.report.players[0].rank for each in sections] == [2, 2, 1, 1]


def test_an_announced_tournament_takes_a_workbook(arbiter_client, arbiter_actor):
    event = announce(arbiter_actor, report_of([], name="公告杯"), 24)
    submit_workbook(arbiter_client, workbook(3), event=event.pk, both_systems="on")
    assert states() == ["submitted"] * 6
    assert {each.name for each in event.tournament.sections.all()} == {
        f"公告杯 {title}" for title in TITLES[:3]
    }


def test_the_same_workbook_again_opens_its_drafts_and_they_can_be_discarded(arbiter_client):
    content = workbook(2)  # Made once, since a workbook holds the second in which it was saved.
    upload(arbiter_client, content)
    who = upload(arbiter_client, content)
    assert "uploaded this file before" in who.text
    page = send(who)
    discard = reverse("arbiter:discard-tournament", args=[Tournament.objects.get().pk])
    arbiter_client.post(discard, {"stamp": page.context["stamp"]})
    assert not Tournament.objects.exists()


def test_a_refused_form_keeps_its_typing_and_a_stale_one_signs_nothing(arbiter_client):
    page = send(upload(arbiter_client, workbook(2)))
    refused = send(page, place="新场馆", rounds="many")
    assert 'value="新场馆"' in refused.text
    assert 'href="#id_rounds"' in refused.text
    send(arbiter_client.get(address("players", newest())), **{"1-rank": "2", "2-rank": "1"})
    stale = send(page, submit="", place="新场馆", **FACTS)
    assert "has changed since you opened it" in stale.text
    assert 'value="新场馆"' in stale.text
    assert not any(each.report.has_signature for each in Submission.objects.all())


def test_answers_for_another_section_survive_a_search(arbiter_client):
    who = upload(arbiter_client, workbook(2))
    key = who.context["new"][-1].key
    single = send(who, look_up=1, **{f"birth-{key}": "2018"})
    send(send(single, choice__1="newcomer"))
    assert newest().links[8].birth_date == "2018"


@pytest.mark.parametrize("is_confirmed_first", [False, True])
def test_two_children_who_were_taken_for_one_newcomer_are_parted(
    arbiter_client, is_confirmed_first
):
    name = names_in(0)[0]
    saturday = sheet("U8男子组", names_in(0), "2025-03-01至2025-03-01")
    sunday = sheet("U10男子组", [name, *names_in(1)[1:]], "2025-03-02至2025-03-02")
    who = upload(arbiter_client, xlsx_bytes([saturday, sunday]))
    if is_confirmed_first:
        send(who)
    single = arbiter_client.get(who.wsgi_request.path, {"no": 1})
    assert 'name="apart-1"' in single.text
    page = send(single, apart__1="on")
    if not is_confirmed_first:
        page = send(page)
    send(page, submit="", **FACTS)
    approve_all()
    assert Player.objects.filter(name=name).count() == 2
    assert Player.objects.count() == 16


def test_one_tick_confirms_those_whom_only_one_player_fits(arbiter_client):
    boys = names_in(0)
    fitting = register(*boys[:3], birth="2018")
    register(boys[3], birth="2018", sex="F", first=11)
    register(boys[4], boys[4], birth="2018", first=21)
    register(boys[5], birth="2018", first=31)
    upload(arbiter_client, xlsx_bytes([sheet("U8男子组", [*boys[:7], boys[5]])]))
    who = arbiter_client.get(address("who", newest()))
    assert who.text.count("The only one who fits") == 3
    rest = send(who)
    assert set(newest().links) == {4, 7}
    send(rest, confirm_candidates="on", choice__3="newcomer")
    players = {no: link.player for no, link in newest().links.items()}
    assert players == {1: fitting[0].pk, 2: fitting[1].pk, 3: None, 4: None, 7: None}


def test_entry_fees_typed_for_one_section_reach_every_draft(arbiter_client):
    send(send(upload(arbiter_client, workbook(3))), **FACTS)
    send(arbiter_client.get(address("event", newest())), entry_fees="7000")
    assert [each.report.entry_fees for each in Submission.objects.all()] == [7000] * 3


@pytest.mark.parametrize(("fees", "is_in_breach"), [("6400", False), ("0", True)])
def test_entry_fees_that_differ_from_a_submitted_sections_are_a_breach(
    arbiter_client, fees, is_in_breach
):
    submit_workbook(arbiter_client, workbook(2))
    first = Section.objects.get(position=1).current
    return_submission(COMMAND_LINE, first, "名次有误")
    page = arbiter_client.post(address("start_editing", first), follow=True)
    page = send(page, having="entry_fees", entry_fees=fees)
    assert ("The sections give different entry fees" in page.text) == is_in_breach


def test_a_tournament_is_cancelled_whole(arbiter_client):
    receipt = submit_workbook(arbiter_client, workbook(2), both_systems="on")
    page = send(receipt, having="whole", reason="重复申报")
    assert states() == ["withdrawn"] * 4
    assert "Cancel every section" not in page.text


def test_a_tournament_with_an_approved_section_is_not_cancelled(arbiter_client):
    receipt = submit_workbook(arbiter_client, workbook(2))
    last = Section.objects.get(position=2).current
    approve(COMMAND_LINE, last, Decisions.requested(last.report, "test"))
    send(receipt, having="whole", reason="重复申报")
    assert states() == ["submitted", "approved"]


def test_a_remembered_misspelling_is_not_called_the_same_name(arbiter_client, set_today):
    [known] = register("赵一明", birth="2018")
    send(send(upload(arbiter_client, workbook(2)), choice__1=known.pk), submit="", **FACTS)
    approve_all()
    set_today("2025-03-10")
    later = [sheet(TITLES[each], names_in(each), "2025-03-08至2025-03-09") for each in (0, 1)]
    who = upload(arbiter_client, xlsx_bytes(later))
    evidence = [str(each) for each in who.context["clear"][0].options[0].evidence]
    assert evidence[0] == "The name differs, but this player has been entered under it."
    assert "The name is the same." not in evidence
