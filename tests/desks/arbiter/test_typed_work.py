"""What an arbiter has typed survives on the server, and so without JavaScript."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.desks.arbiter.browsing import CROSSTABLE, address, newest, send
from tests.tournaments.events import by_name, drafted, register, report_of
from tournaments.entrants.identifying import identify_entrants
from tournaments.entrants.identities import identities_of
from tournaments.entrants.links import Link


@pytest.fixture
def who(arbiter_actor, arbiter_client):
    """Two clear matches, a doubtful entrant and a newcomer."""
    register("赵一", "钱二", "王小明", "王小明", birth="1990-05-06")
    entrants = by_name("赵一", "钱二", "王小明", "张三")
    for entrant in entrants[:2]:
        entrant.birth_date = "1990-05-06"
    draft = drafted(arbiter_actor, report_of(entrants))
    return arbiter_client.get(address("who", draft))


def people():
    return [each.person.number or each.kind for each in identities_of(newest()).values()]


def facts_of(no):
    person = identities_of(newest())[no].person
    return person.name, person.sex, person.birth_year, person.consent


def rules_file():
    return SimpleUploadedFile("规程.pdf", b"rules")


def test_a_search_keeps_every_answer_and_confirms_none(who):
    single = send(who, choice__1=[], sex__4="F", birth__all="2016", look_up=3)
    assert people() == ["unidentified"] * 4
    found = send(single, q="P4", look_up=3, birth__3="2011")
    assert 'name="birth-3" value="2011"' in found.text
    chosen = found.context["doubtful"][0].options[1].summary
    send(send(found, choice__3=chosen.key))
    assert people() == ["unidentified", "P2", chosen.player.number, "newcomer"]
    assert facts_of(4) == ("张三", "F", 2016, "")


def test_unconfirmed_answers_give_way_to_a_later_edit_and_end_with_the_log_in(
    who, arbiter_actor, arbiter_client
):
    send(who, birth__4="2016", look_up=3)
    assert 'value="2016"' in arbiter_client.get(address("who", newest())).text
    link = Link(kind="newcomer", sex="M", birth_date="2012")
    identify_entrants(arbiter_actor, newest(), {4: link})
    assert (
        'name="birth-4" value="2012"'
        in arbiter_client.get(address("who", newest()), {"no": 4}).text
    )
    arbiter_client.post("/accounts/logout/")
    assert "unconfirmed_answers" not in arbiter_client.session


def test_a_faulty_answer_is_linked_from_the_top(who):
    page = send(who)
    assert '<a href="#entrant-4">4. 张三: Choose the sex.</a>' in page.text
    assert 'id="entrant-4"' in page.text


def test_a_renamed_newcomer_keeps_sex_birth_and_consent(who, arbiter_client):
    send(who, sex__4="F", birth__4="2016", consent__4="no")
    send(arbiter_client.get(address("players", newest())), **{"4-name": "张珊", "1-name": "赵壹"})
    assert facts_of(4) == ("张珊", "F", 2016, "no")
    assert people()[0] == "unidentified"


def test_a_newcomer_renamed_to_a_registered_name_is_asked_about_again(who, arbiter_client):
    send(who, sex__4="M", consent__4="no")
    send(arbiter_client.get(address("players", newest())), **{"4-name": "王小明"})
    doubtful = arbiter_client.get(address("who", newest())).context["doubtful"]
    answers = {each.key: each.answer for each in doubtful}
    assert (answers[4].choice, answers[4].consent) == ("", "no")


def test_attaching_the_rules_saves_the_details(draft, arbiter_client):
    page = arbiter_client.get(address("event", draft))
    send(page, place="新场馆", attach="", rules=rules_file())
    assert (newest().report.place, newest().section.rules.name) == ("新场馆", "规程.pdf")


def test_attaching_the_rules_keeps_details_that_cannot_be_saved_yet(draft, arbiter_client):
    page = arbiter_client.get(address("event", draft))
    page = send(page, place="新场馆", rounds="many", attach="", rules=rules_file())
    assert 'value="新场馆"' in page.text
    assert "规程.pdf" in page.text


def test_refused_rules_keep_the_details_and_hold_the_report_back(draft, arbiter_client):
    page = arbiter_client.get(address("event", draft))
    page = send(page, place="新场馆", submit="", rules=SimpleUploadedFile("empty.pdf", b""))
    assert "Choose a file of up to" in page.text
    assert (newest().report.place, newest().submitted_at) == ("新场馆", None)


def test_an_upload_asks_before_it_replaces_an_edited_draft(draft, arbiter_client):
    def add(name):
        send(arbiter_client.get(address("players", draft)), added=name)

    add("周南 女")
    question = arbiter_client.post(address("upload-version", draft), {"pasted": CROSSTABLE})
    assert "Replace the draft?" in question.text
    add("吴北 男")
    question = send(question, having="carried", replaces=question.context["stamp"])
    assert newest().report.players[-1].name == "吴北"
    send(question, having="carried", replaces=question.context["stamp"])
    assert newest().report.players[-1].name == "王小明"


def test_a_pasted_report_of_another_system_is_refused_beside_the_form(other_system_officer_client):
    pasted = '{"system": "chess-amateur", "players": [], "games": []}'
    page = other_system_officer_client.post("/desk/arbiter/upload/", {"pasted": pasted})
    assert "Your account does not cover this rating system." in page.text
    assert page.context["form"]["pasted"].value() == pasted
