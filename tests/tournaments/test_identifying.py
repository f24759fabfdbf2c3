import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.findings import Refusal
from players.models import Player
from tests.tournaments.events import (
    NAMES,
    by_name,
    codes,
    drafted,
    numbered,
    register,
    report_of,
    submitted,
)
from tournaments.entrants.identifying import enter_newcomers, identify_entrants
from tournaments.entrants.identities import identities_of
from tournaments.entrants.links import Link
from tournaments.entrants.newcomers import register_newcomers
from tournaments.report import ReportEntrant
from tournaments.submissions.submitting import submit
from tournaments.validation.submission_findings import check_submission

pytestmark = pytest.mark.django_db


def kinds(submission):
    return [identity.kind for identity in identities_of(submission).values()]


def test_a_number_links_only_under_its_own_name(arbiter_actor):
    register("赵一鸣", "别人")
    assert kinds(drafted(arbiter_actor, report_of(numbered(2)))) == ["player", "unidentified"]


def test_a_name_alone_never_links_and_the_refusal_lists_the_candidates(arbiter_actor):
    register("赵一鸣", "钱双双")
    draft = drafted(arbiter_actor, report_of(by_name("赵一鸣", "Qian Shuangshuang")))
    with pytest.raises(Refusal) as refusal:
        submit(arbiter_actor, draft)
    assert "P1 赵一鸣" in str(refusal.value)
    assert "P2 钱双双" in str(refusal.value)


def test_a_birth_date_is_stored_in_one_spelling_however_it_was_typed(arbiter_actor):
    draft = drafted(arbiter_actor, report_of(by_name("王小明", "李娜")))
    identify_entrants(
        arbiter_actor, draft, {1: Link(kind="newcomer", sex="M", birth_date="2015年3月7日")}
    )
    assert identities_of(draft)[1].person.birth == "2015-03-07"


def test_two_entrants_cannot_be_one_player(arbiter_actor):
    (player,) = register("赵一鸣")
    draft = drafted(arbiter_actor, report_of(numbered(2)))
    with pytest.raises(Refusal, match="same player"):
        identify_entrants(arbiter_actor, draft, {2: Link(kind="player", player=player.pk)})


def test_identities_follow_a_merge_which_can_make_two_entrants_one(arbiter_actor):
    kept, dropped = register(*NAMES[:2])
    draft = drafted(arbiter_actor, report_of(numbered(2)))
    Player.objects.filter(pk=dropped.pk).update(merged_into=kept)
    assert identities_of(draft)[2].player == kept
    assert "same-player" in codes(check_submission(draft))


def test_only_draughts_has_guests(arbiter_actor):
    guests = by_name("Jan de Vries", "Piet Bos", sex="M", guest=True, fmjd=2300)
    draughts = drafted(arbiter_actor, report_of(guests, system="draughts-100"))
    assert (kinds(draughts), identities_of(draughts)[1].person.fmjd_100) == (
        ["guest", "guest"],
        2300,
    )
    chess = drafted(arbiter_actor, report_of(guests))
    assert kinds(chess) == ["unidentified", "unidentified"]
    with pytest.raises(Refusal, match="no guests"):
        identify_entrants(arbiter_actor, chess, {1: Link(kind="guest", sex="M")})


def test_entering_newcomers_passes_over_anyone_with_a_candidate(arbiter_actor):
    register("王晓明")
    draft = drafted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    assert enter_newcomers(arbiter_actor, draft) == 1
    assert kinds(draft) == ["unidentified", "newcomer"]


def test_a_newcomer_needs_a_sex(arbiter_actor):
    with pytest.raises(Refusal, match=r"No\. 2, 李娜: The sex is missing"):
        enter_newcomers(arbiter_actor, drafted(arbiter_actor, report_of(by_name("王小明", "李娜"))))


def test_newcomers_join_the_register_only_on_approval_with_the_files_numbers(
    arbiter_actor, officer_actor
):
    entrants = [
        ReportEntrant(
            no=1,
            id="007",
            name="王小明",
            sex="M",
            birth_date="2015",
            consent="yes",
            title="三级棋士",
        ),
        ReportEntrant(no=2, name="李娜", sex="F", fide_id="8600001"),
    ]
    submission = submitted(arbiter_actor, report_of(entrants))
    assert not Player.objects.exists()
    register_newcomers(officer_actor, submission)
    boy, girl = (identity.player for identity in identities_of(submission).values())
    assert (boy.number, boy.birth_year, boy.consent, boy.title, boy.home.path) == (
        "007",
        2015,
        "yes",
        "三级棋士",
        "广东",
    )
    assert (girl.sex, girl.fide_id, bool(girl.number)) == ("F", "8600001", True)


@pytest.mark.parametrize("given", ["1234567890123", "110105194912310021", "CHN-7"])
def test_a_newcomers_impossible_outside_id_is_left_out_and_stops_no_approval(
    arbiter_actor, officer_actor, given
):
    entrants = [
        ReportEntrant(no=1, name="王小明", sex="M", fide_id=given),
        ReportEntrant(no=2, name="李娜", sex="F", fmjd_id="17"),
    ]
    boy, girl = register_newcomers(officer_actor, submitted(arbiter_actor, report_of(entrants)))
    assert (boy.fide_id, girl.fmjd_id) == ("", "17")


def test_a_child_who_is_new_in_two_pending_reports_is_registered_once(arbiter_actor, officer_actor):
    first = submitted(arbiter_actor, report_of(by_name("王小明", "李娜", sex="M")))
    second = submitted(arbiter_actor, report_of(by_name("王小明", "张三", sex="M")))
    child, _other = register_newcomers(officer_actor, first)
    with pytest.raises(Refusal, match=child.number):
        register_newcomers(officer_actor, second)
    with pytest.raises(Refusal, match="has been submitted"):
        identify_entrants(arbiter_actor, second, {1: Link(kind="player", player=child.pk)})
    identify_entrants(officer_actor, second, {1: Link(kind="player", player=child.pk)})
    assert [player.name for player in register_newcomers(officer_actor, second)] == ["张三"]


def test_a_newcomer_whose_number_was_registered_meanwhile_is_that_player(
    arbiter_actor, officer_actor
):
    entrants = [
        ReportEntrant(no=1, id="P1", name="王小明", sex="M"),
        ReportEntrant(no=2, name="李娜", sex="F"),
    ]
    submission = submitted(arbiter_actor, report_of(entrants))
    (child,) = register("王小明")
    register_newcomers(officer_actor, submission)
    assert identities_of(submission)[1].player == child


def test_a_namesake_whom_the_arbiter_ruled_out_does_not_stop_approval(arbiter_actor, officer_actor):
    register("王小明")
    draft = drafted(arbiter_actor, report_of(by_name("王小明", "李娜")))
    identify_entrants(
        arbiter_actor, draft, {1: Link(kind="newcomer", sex="M"), 2: Link(kind="newcomer", sex="F")}
    )
    register("无关者", first=2)
    submit(arbiter_actor, draft)
    assert len(register_newcomers(officer_actor, draft)) == 2


def test_a_note_says_where_the_file_and_the_register_differ(arbiter_actor):
    register(*NAMES[:2])
    entrants = [
        ReportEntrant(no=1, id="P1", name=NAMES[0], sex="F"),
        ReportEntrant(no=2, id="P2", name=NAMES[1], title="棋协大师"),
    ]
    entrants[0].consent = "no"
    notes = {
        each.code: str(each)
        for each in check_submission(drafted(arbiter_actor, report_of(entrants)))
    }
    assert "consent of P1" in notes["consent-differs"]
    assert "sex of P1" in notes["sex-differs"]
    assert "title of P2" in notes["title-differs"]


def test_drafting_and_checking_take_no_query_per_player(arbiter_actor):
    names = [f"{surname}{given}" for surname in "赵钱孙李周吴" for given in "甲乙丙丁戊己"]
    register(*names)

    def queries(count):
        entrants = [
            ReportEntrant(no=no, name=name, id=f"P{no}" if no % 2 else None)
            for no, name in enumerate(names, 1)
        ]
        with CaptureQueriesContext(connection) as captured:
            draft = drafted(arbiter_actor, report_of(entrants[:count]))
            check_submission(draft, candidates_for=arbiter_actor)
        return len(captured)

    assert queries(4) == queries(36)
