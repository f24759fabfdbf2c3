from datetime import date

import pytest
from msgspec.structs import replace

from common.findings import Refusal
from tests.tournaments.events import (
    NAMES,
    drafted,
    mark,
    numbered,
    register,
    renumbered,
    report_of,
    submitted,
    with_first_result_changed,
)
from tournaments.report import ReportEntrant
from tournaments.submissions.drafts import copy_version
from tournaments.submissions.sources import OriginalFile
from tournaments.submissions.submitting import cancel, submit
from tournaments.validation.duplicates import find_duplicates
from tournaments.validation.fingerprints import digest_of

APRIL = {"start": date(2025, 4, 1), "end": date(2025, 4, 2)}
FILE = [OriginalFile("a.csv", b"results")]
PINYIN = ("Zhao Yiming", "Qian Shuangshuang", "Sun Sanli", "Li Siguang")


@pytest.fixture(autouse=True)
def _register(db):
    register(*NAMES)


@pytest.fixture
def verdict(arbiter_actor, other_arbiter_actor):
    def second_after_first(first, second):
        submitted(arbiter_actor, first)
        return [
            finding.severity for finding in find_duplicates(drafted(other_arbiter_actor, second))
        ]

    return second_after_first


def test_the_digest_ignores_start_numbers_rows_and_colours_but_not_results():
    report = report_of(numbered())
    assert (
        digest_of(report)
        == digest_of(renumbered(report))
        != digest_of(with_first_result_changed(report))
    )


def test_the_same_file_is_refused_whatever_dates_are_typed_for_it(arbiter_actor):
    submitted(arbiter_actor, report_of(numbered()), FILE)
    with pytest.raises(Refusal, match="This file was already submitted"):
        submitted(arbiter_actor, report_of(numbered(), **APRIL), FILE)


def test_the_same_event_in_another_layout_is_refused(verdict):
    assert verdict(report_of(numbered()), renumbered(report_of(numbered(), name="另一个名字"))) == [
        "error"
    ]


def test_the_same_event_in_pinyin_is_refused(verdict):
    pinyin = [replace(entrant, name=name) for entrant, name in zip(numbered(), PINYIN, strict=True)]
    assert verdict(report_of(numbered()), report_of(pinyin)) == ["error"]


def test_the_same_event_with_one_result_edited_is_refused(verdict):
    assert verdict(report_of(numbered(8)), with_first_result_changed(report_of(numbered(8)))) == [
        "error"
    ]


def test_a_stage_of_an_event_that_is_already_in_is_refused(verdict):
    whole = report_of(numbered(8))
    assert verdict(whole, replace(whole, games=whole.games[:20])) == ["error"]


@pytest.mark.parametrize(
    ("more", "severity"), [(["draw"], "error"), (["white", "draw", "black"], "breach")]
)
def test_one_cycle_of_two_is_refused_but_results_bound_to_be_among_more_can_be_waived(
    verdict, more, severity
):
    single = report_of(numbered(8))
    games = [
        replace(game, round=None, outcome=each)
        for game in single.games
        for each in (game.outcome, *more)
    ]
    assert verdict(replace(single, games=games), single) == [severity]


def test_a_few_players_may_repeat_their_results_on_other_days(verdict):
    assert verdict(report_of(numbered()), report_of(numbered(), **APRIL)) == []


def test_many_results_repeated_on_other_days_need_a_waiver(verdict):
    assert verdict(report_of(numbered(8)), report_of(numbered(8), **APRIL)) == ["breach"]


def test_namesakes_with_other_numbers_are_another_event(verdict):
    register(*NAMES[:4], first=11)
    namesakes = [
        ReportEntrant(no=no, id=f"P{no + 10}", name=name) for no, name in enumerate(NAMES[:4], 1)
    ]
    assert verdict(report_of(numbered()), report_of(namesakes)) == []


def test_a_withdrawn_event_can_be_sent_again_and_a_new_version_is_no_duplicate(arbiter_actor):
    cancel(arbiter_actor, submitted(arbiter_actor, report_of(numbered()), FILE).section)
    again = submitted(arbiter_actor, report_of(numbered()), FILE)
    second = copy_version(arbiter_actor, again.section)
    submit(arbiter_actor, second)
    assert second.section.current.version == 2


def test_of_two_twins_only_the_second_to_be_approved_is_refused(arbiter_actor):
    first, twin = (
        submitted(arbiter_actor, report_of(numbered())),
        drafted(arbiter_actor, report_of(numbered())),
    )
    assert not find_duplicates(twin, approving=True)
    mark(first, "approved")
    assert find_duplicates(twin, approving=True)
