"""Actions on a tournament of several sections."""

import pytest

from accounts.models import Notice
from common.findings import Refusal
from tests.office import AMATEUR, LOCAL, register, report_of
from tests.tournaments.weekend import weekend
from tournaments.models import Section, Tournament
from tournaments.report import Reading, Report
from tournaments.submissions.announcing import announce, attach_rules
from tournaments.submissions.drafts import edit_draft
from tournaments.submissions.naming import names_of
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import submit_tournament
from tournaments.submissions.whole import (
    BOTH_CHESS_SYSTEMS,
    discard_tournament,
    edit_tournament,
    open_drafts,
    stamp_of,
)


@pytest.fixture(autouse=True)
def _players(db):
    register("A B C D")


@pytest.mark.parametrize(
    ("names", "labels", "name", "titles"),
    [
        (["春季赛 U8"], ["U8"], "春季赛 U8", [""]),
        (["春季赛 U8", "春季赛 U10"], ["U8", "U10"], "春季赛", ["U8", "U10"]),
        (["春季赛", "春季赛"], ["", ""], "春季赛", ["1", "2"]),
        (["春季赛男子8岁组", "春季赛男子9岁组"], ["1", "2"], "春季赛", ["男子8岁组", "男子9岁组"]),
        (["Open U10", "Open U12"], ["Open U10", "Open U12"], "Open", ["U10", "U12"]),
    ],
)
def test_the_name_is_told_from_the_titles(names, labels, name, titles):
    readings = [Reading(Report(name=a), section=b) for a, b in zip(names, labels, strict=True)]
    assert names_of(readings) == (name, titles)


def test_shared_facts_and_rules_reach_every_section(arbiter_actor):
    tournament = weekend(arbiter_actor, systems=BOTH_CHESS_SYSTEMS)
    edit_tournament(arbiter_actor, tournament, {"name": "秋季赛", "place": "少年宫"})
    drafts = open_drafts(arbiter_actor, tournament)
    assert [each.report.name for each in drafts] == ["秋季赛 U8"] * 2 + ["秋季赛 U10"] * 2
    assert ({each.report.place for each in drafts}, tournament.name) == ({"少年宫"}, "秋季赛")
    attach_rules(arbiter_actor, drafts[0].section, OriginalFile("规程.pdf", b"rules"))
    assert {each.rules.name for each in Section.objects.all()} == {"规程.pdf"}


def test_an_edit_reaches_the_group_in_the_other_system_only(arbiter_actor):
    tournament = weekend(arbiter_actor, systems=BOTH_CHESS_SYSTEMS)
    edit_draft(arbiter_actor, open_drafts(arbiter_actor, tournament)[1], minutes=7, cm=1500)
    reports = [each.report for each in open_drafts(arbiter_actor, tournament)]
    assert [each.minutes == 7 for each in reports] == [True, True, False, False]
    assert [each.cm for each in reports] == [None, 1500, None, None]


def test_all_are_submitted_with_one_receipt_or_none_is(arbiter_actor):
    tournament = weekend(arbiter_actor)
    seen = stamp_of(open_drafts(arbiter_actor, tournament))
    edit_draft(arbiter_actor, open_drafts(arbiter_actor, tournament)[1], format=None)
    with pytest.raises(Refusal, match="has changed"):
        submit_tournament(arbiter_actor, tournament, seen)
    with pytest.raises(Refusal, match=r"U10: .*format"):
        submit_tournament(arbiter_actor, tournament)
    assert set(Section.objects.values_list("state", flat=True)) == {"draft"}
    assert Tournament.objects.get().first_submitted_at is None

    edit_draft(arbiter_actor, open_drafts(arbiter_actor, tournament)[1], format="swiss")
    submit_tournament(arbiter_actor, tournament)
    assert set(Section.objects.values_list("state", flat=True)) == {"submitted"}
    assert Notice.objects.filter(user=arbiter_actor.user).count() == 1


def test_discarding_leaves_nothing(arbiter_actor):
    discard_tournament(arbiter_actor, weekend(arbiter_actor))
    assert not Tournament.objects.exists()


def test_an_announcement_becomes_the_tournament_and_returns_if_that_is_discarded(arbiter_actor):
    plan = report_of(AMATEUR, "2025-03-01", "", name="市长杯", place="少年宫")
    announced = announce(arbiter_actor, plan, expected_players=40)
    with pytest.raises(Refusal, match="another rating system"):
        weekend(arbiter_actor, systems=[LOCAL], announced=announced)
    tournament = weekend(arbiter_actor, announced=announced)
    reports = [each.report for each in open_drafts(arbiter_actor, tournament)]
    assert [each.name for each in reports] == ["市长杯 U8", "市长杯 U10"]
    assert {each.place for each in reports} == {"少年宫"}
    discard_tournament(arbiter_actor, tournament)
    assert list(Section.objects.values_list("name", "title")) == [("市长杯", "")]
