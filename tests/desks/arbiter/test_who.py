import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.desks.arbiter.browsing import address, newest, send
from tests.tournaments.events import by_name, drafted, register, report_of, submitted
from tournaments.entrants.identities import identities_of

BORN = "1990-05-06"


@pytest.fixture
def who(arbiter_actor, arbiter_client):
    def page_for(*names, system="chess-amateur", **facts):
        return arbiter_client.get(
            address(
                "who", drafted(arbiter_actor, report_of(by_name(*names, **facts), system=system))
            )
        )

    return page_for


def identities():
    return [each.person.number or each.kind for each in identities_of(newest()).values()]


def test_one_step_takes_clear_matches_and_newcomers_but_never_chooses_between_namesakes(who):
    register("王小明", "王小明", "李娜", birth=BORN)
    page = send(who("王小明", "李娜", "张三", sex="M", birth_date=BORN))
    assert identities() == ["unidentified", "P3", "newcomer"]
    assert "Choose who each one is" in page.text


def test_a_match_that_was_unticked_does_not_come_back_ticked(who):
    register("王小明", "李娜", birth=BORN)
    send(send(who("王小明", "李娜", birth_date=BORN), choice__1=[]))
    assert identities() == ["unidentified", "P2"]


def test_a_name_alone_is_never_ticked(who):
    register("王小明", "李娜")
    send(who("王小明", "李娜"))
    assert identities() == ["unidentified", "unidentified"]


def test_a_slip_in_the_name_is_offered_with_its_evidence(who):
    register("王小明", birth=BORN)
    page = who("王小朋", "李娜", sex="M", birth_date=BORN)
    [question] = page.context["doubtful"]
    assert [option.summary.player.number for option in question.options] == ["P1"]
    assert "The name is nearly the same." in page.text


def test_a_child_who_was_registered_while_the_page_was_open_is_not_registered_again(who):
    page = who("王小明", "李娜", sex="M")
    register("王小明")
    assert "may be P1, who has been registered meanwhile" in send(page).text
    send(page.client.get(address("who", newest())), choice__1="newcomer")
    assert "registered meanwhile" not in page.client.get(address("event", newest())).text


def test_newcomers_facts_can_be_given_for_all_at_once(who):
    send(who("张三", "李娜"), sex__all="M", sex__2="F", birth__all="2015", consent__all="yes")
    people = [each.person for each in identities_of(newest()).values()]
    assert [(each.sex, each.birth_year, each.consent) for each in people] == [
        ("M", 2015, "yes"),
        ("F", 2015, "yes"),
    ]


def test_a_faulty_row_keeps_what_was_typed_and_does_not_hold_up_the_others(who):
    page = send(
        who("张三", "李娜", "王五"), sex__1="M", birth__2="2016", sex__3="M", birth__3="1066"
    )
    assert identities() == ["newcomer", "unidentified", "unidentified"]
    assert 'value="2016"' in page.text
    assert "Choose the sex." in page.text
    assert "cannot be a date of birth" in page.text


def test_two_namesakes_cannot_both_be_one_player(who):
    (child,) = register("王小明")
    assert (
        "same player" in send(who("王小明", "王小明"), choice__1=child.pk, choice__2=child.pk).text
    )
    assert identities() == ["unidentified", "unidentified"]


def test_a_foreigner_in_draughts_can_be_a_guest(who):
    send(
        who("Jan de Vries", "李娜", system="draughts-100", sex="M"),
        choice__1="guest",
        fmjd__1="2310",
    )
    guest = identities_of(newest())[1]
    assert (guest.kind, guest.person.fmjd_100) == ("guest", 2310)


def test_a_player_under_another_name_is_found_by_searching(who, arbiter_client):
    (player,) = register("欧阳改名")
    who("张三", "李娜")
    page = arbiter_client.get(address("who", newest()), {"no": 1, "q": "欧阳"})
    assert "欧阳改名" in page.text
    send(page, choice__1=player.pk)
    assert identities() == ["P1", "unidentified"]


def test_an_officer_identifies_a_newcomer_who_was_registered_meanwhile(
    arbiter_actor, officer_client
):
    submission = submitted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    (child,) = register("王小明")
    page = officer_client.get(address("who", submission))
    assert f'value="{child.pk}"' in page.text
    send(page, choice__1=child.pk)
    assert identities() == ["P1", "newcomer"]


@pytest.mark.parametrize("page", ["event", "who"])
def test_a_page_takes_no_query_per_entrant(arbiter_actor, arbiter_client, page):
    names = [f"{surname}{given}" for surname in "赵钱孙李周吴" for given in "甲乙丙丁戊己"]
    register(*names[::2], *names[::4])

    def queries(count):
        draft = drafted(arbiter_actor, report_of(by_name(*names[:count])))
        with CaptureQueriesContext(connection) as captured:
            assert arbiter_client.get(address(page, draft)).status_code == 200
        return len(captured)

    assert queries(4) == queries(36)


def test_the_facts_for_all_do_not_reach_a_newcomer_in_the_section_above(who):
    register("王小明", "王小明")
    page = who("王小明", "张三", sex="M")
    send(page, choice__1="newcomer", birth__all="1990", consent__all="yes")
    people = [each.person for each in identities_of(newest()).values()]
    assert identities() == ["newcomer", "newcomer"]
    assert [(each.birth_year, each.consent) for each in people] == [(None, ""), (1990, "yes")]
