"""Who decides (rules G20), and what a fee's payment covers."""

from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.actors import COMMAND_LINE, Actor
from accounts.models import Notice
from accounts.people import Grant, change_grant
from common.findings import Refusal
from desks.officer.inbox.folders import FOLDERS
from players.models import Player
from players.register import edit_player
from publication.corrections.applying import apply_correction
from publication.corrections.requests import FixFacts, Merge, Replace, Withdraw
from publication.issuing import issue_lists
from publication.past_decisions import decisions_beyond_powers
from ratings.approval.approving import approve
from ratings.approval.decisions import Decisions
from ratings.models import Approval
from tests.conftest import authority_at, client_of, make_user
from tests.desks.officer.pages import clean_report, send, words
from tests.office import AMATEUR, DRAUGHTS, LOCAL, open_with, report_of, submitted
from tournaments.entrants.identifying import enter_newcomers
from tournaments.models import FeePayment, Section
from tournaments.report import ReportEntrant
from tournaments.submissions.drafts import copy_version, edit_draft
from tournaments.submissions.submitting import cancel, record_fee, return_submission, submit

COUNTY = "广东/深圳/南山"
WAIVE = Decisions(waive="a reason")


@pytest.fixture(autouse=True)
def office(db, set_today):
    set_today("2025-03-05")
    authority_at(COUNTY)
    for system, rating in {AMATEUR: 1600, LOCAL: 1300, DRAUGHTS: 2100}.items():
        open_with(system, "2025-01-01", **dict.fromkeys("ABCD", rating))


def officer_of(path, **grant):
    user = make_user(f"officer of {path} {grant}", "officer", path)
    change_grant(COMMAND_LINE, user, Grant.of(user)._replace(**grant))
    return Actor.of(user)


def report_by(actor, system, level="county", **facts):
    report = report_of(system, "2025-03-01", "A-B:1 C-D:=", authority=COUNTY, level=level, **facts)
    return submitted(report, actor)


def in_folder(slug, actor):
    return [each.pk for each in FOLDERS[slug].find_items(actor)]


@pytest.mark.parametrize("system", [AMATEUR, DRAUGHTS])
def test_the_associations_events_need_the_national_office_or_a_delegate(system, arbiter_actor):
    province = officer_of("广东")
    delegate = officer_of("广东", delegated=["approval"])
    report = report_by(arbiter_actor, system)
    event = report.section
    assert in_folder("awaiting", province) == in_folder("elsewhere", delegate) == []
    assert in_folder("awaiting", delegate) == in_folder("elsewhere", province) == [event.pk]
    told = Notice.objects.filter(key__startswith="submitted").values_list("user", flat=True)
    assert list(told) == [delegate.user.pk]
    page = client_of(province.user).get(reverse("officer:review", args=[event.pk]))
    assert "Only the national office" in words(page)
    assert 'name="approve"' not in page.text
    for action in (
        lambda: approve(province, report, WAIVE),
        lambda: return_submission(province, report, "no"),
        lambda: cancel(province, event),
    ):
        with pytest.raises(PermissionDenied, match="association"):
            action()

    approve(delegate, report, WAIVE)
    with pytest.raises(PermissionDenied, match="association"):
        copy_version(province, event)
    with pytest.raises(PermissionDenied, match="association"):
        apply_correction(province, Withdraw(event.pk), "why")
    apply_correction(delegate, Withdraw(event.pk), "why")
    assert not Approval.objects.exists()


@pytest.mark.parametrize("request_", [Merge(keep="E", drop="A"), FixFacts("A", sex="F")])
def test_a_players_correction_that_reaches_the_associations_work_needs_the_same(
    request_, arbiter_actor
):
    Player.objects.create(number="E", name="E", sex="M", home=authority_at(COUNTY))
    Player.objects.update(home=authority_at(COUNTY))
    province = officer_of("广东")
    with pytest.raises(Refusal, match=r"opening list.*association"):
        apply_correction(province, request_, "why")
    approve(COMMAND_LINE, report_by(arbiter_actor, AMATEUR), WAIVE)
    with pytest.raises(Refusal, match=r"change event.*association"):
        apply_correction(province, request_, "why")
    assert apply_correction(officer_of("广东", delegated=["approval"]), request_, "why")


def test_an_event_needs_an_officer_of_its_level(arbiter_actor):
    report = report_by(arbiter_actor, LOCAL, level="province")
    for path in (COUNTY, "广东/深圳"):
        with pytest.raises(PermissionDenied, match="level"):
            approve(officer_of(path), report, WAIVE)
    assert "level" in approve(officer_of("广东"), report, WAIVE).reasons


def test_a_correction_cannot_raise_the_level_above_the_officers(arbiter_actor):
    county = officer_of(COUNTY)
    event = approve(county, report_by(arbiter_actor, LOCAL), WAIVE).section
    draft = copy_version(county, event)
    edit_draft(county, draft, level="province")
    with pytest.raises(PermissionDenied, match="level"):
        apply_correction(county, Replace(draft.pk, draft.edits, WAIVE), "why")


def test_nobody_below_the_national_office_waives_their_own_breach():
    county = officer_of(COUNTY)
    report = report_by(county, LOCAL, minutes=None)
    with pytest.raises(Refusal, match="your own report"):
        approve(county, report, WAIVE)
    report = Section.objects.get().current
    event = approve(officer_of("广东"), report, WAIVE).section

    draft = copy_version(county, event)
    edit_draft(county, draft, name="Renamed")
    apply_correction(county, Replace(draft.pk, draft.edits, WAIVE), "the earlier waiver stands")
    draft = copy_version(county, event)
    edit_draft(county, draft, start=draft.report.start.replace(year=2024))
    with pytest.raises(Refusal, match="your own report"):
        apply_correction(county, Replace(draft.pk, draft.edits, WAIVE), "a new breach")


def test_one_national_officer_can_do_everything(officer_actor):
    report = report_by(officer_actor, AMATEUR, level="international", entry_fees=100, minutes=1)
    record_fee(officer_actor, report.section)
    assert "time" in approve(officer_actor, report, WAIVE).reasons
    assert decisions_beyond_powers(officer_actor) == []


def test_approval_and_money_are_separate(arbiter_actor):
    report = report_by(arbiter_actor, AMATEUR, entry_fees=100)
    event = report.section
    treasurer = officer_of("", permissions=["money"])
    with pytest.raises(PermissionDenied, match="permission to approve"):
        approve(treasurer, report, WAIVE)
    for other in (
        officer_of("", permissions=["approval", "register"]),
        officer_of("广东", delegated=["approval"]),
    ):
        assert in_folder("unpaid", other) == []
        with pytest.raises(PermissionDenied, match="fee"):
            record_fee(other, event)
    for allowed in (treasurer, officer_of("广东", delegated=["money"])):
        assert in_folder("unpaid", allowed) == [event.pk]
        record_fee(allowed, event)
        record_fee(allowed, event, paid=False)


def test_a_payment_covers_only_its_amount(arbiter_actor, arbiter_client, officer_client):
    event = clean_report(arbiter_actor, "2025-03-01", entry_fees=Decimal("1234.50")).section
    stale = officer_client.get(reverse("officer:review", args=[event.pk]))
    first = officer_client.get(reverse("officer:review", args=[event.pk]))
    send(officer_client, first, fee="paid")
    send(officer_client, first, fee="paid")  # A double click.
    slip = reverse("arbiter:fee-slip", args=[event.pk])
    assert "37.04 Paid" in words(arbiter_client.get(slip))

    draft = copy_version(arbiter_actor, event)
    edit_draft(arbiter_actor, draft, entry_fees=Decimal("12345"))
    submit(arbiter_actor, draft)
    said = words(arbiter_client.get(slip))
    assert "370.35 Received (yuan) 37.04 Outstanding (yuan) 333.31" in said
    assert in_folder("unpaid", COMMAND_LINE) == [event.pk]
    page = send(officer_client, stale, fee="paid")
    assert "The fee has changed" in words(page)
    assert "fee" in page.context["decision_forms"].breach_codes

    send(officer_client, page, fee="paid")
    assert "370.35 Paid" in words(arbiter_client.get(slip))
    record_fee(COMMAND_LINE, event, paid=False)
    amounts = FeePayment.objects.order_by("pk").values_list("amount", flat=True)
    assert list(map(str, amounts)) == ["37.04", "333.31", "-37.04", "-333.31"]
    with pytest.raises(IntegrityError), transaction.atomic():
        FeePayment.objects.update(amount=0)


def test_the_national_office_finds_past_decisions_beyond_an_officers_powers(officer_client):
    county = officer_of(COUNTY)
    # As every officer was, before rules G20.
    unchecked = county._replace(authority_path="", level="national")
    amateur = report_by(unchecked, AMATEUR, entry_fees=100).section
    record_fee(unchecked, amateur)
    approve(unchecked, amateur.current, WAIVE)
    approve(unchecked, report_by(unchecked, LOCAL, level="province"), WAIVE)
    own = report_of(LOCAL, "2025-02-01", "A-C:1", authority=COUNTY, level="county", minutes=None)
    approve(unchecked, submitted(own, unchecked), WAIVE)
    apply_correction(unchecked, Withdraw(amateur.pk), "why")
    approve(unchecked, report_by(unchecked, DRAUGHTS), WAIVE)
    # A later delegation excuses nothing, and what is done under it is no fault.
    change_grant(COMMAND_LINE, county.user, Grant.of(county.user)._replace(delegated=["money"]))
    later = report_of(AMATEUR, "2025-02-02", "A-D:1", authority=COUNTY, entry_fees=100)
    record_fee(Actor.of(county.user), submitted(later, unchecked).section)

    page = officer_client.get(reverse("officer:past_decisions"))
    assert [str(each.fault) for each in page.context["page"]] == [
        "Approved an event that is the association's own work.",
        "Corrected or withdrew an event that was not theirs to decide.",
        "Waived a breach of their own report.",
        "Approved an event above their own level.",
        "Recorded the association's fee as paid.",
    ]


def test_the_register_and_the_lists_each_need_their_permission(arbiter_actor):
    approver = officer_of("", permissions=["approval"])
    keeper = officer_of("", permissions=["register"])
    with pytest.raises(PermissionDenied, match="register"):
        edit_player(approver, "A", name="Other")
    with pytest.raises(PermissionDenied, match="approve"):
        issue_lists(keeper, AMATEUR)
    assert client_of(approver.user).get(reverse("register:search")).status_code == 403
    assert client_of(keeper.user).get(reverse("register:search")).status_code == 200
    assert edit_player(keeper, "A", title="棋协大师")
    assert issue_lists(approver, AMATEUR)

    draft = copy_version(arbiter_actor, report_by(arbiter_actor, AMATEUR).section)
    newcomer = ReportEntrant(no=5, name="周南", sex="F")
    edit_draft(arbiter_actor, draft, players=[*draft.report.players, newcomer])
    enter_newcomers(arbiter_actor, draft)
    submit(arbiter_actor, draft)
    approve(approver, draft, WAIVE)
    assert Player.objects.filter(name="周南").exists()
